/**
 * For each of some groups, the k best scores that it was offered, from `floor` up: positive ones unless given.
 * Of equal scores, the id with the lower of `keys` wins, or else the lower id.
 */
export class Leaders {
  /** For each group, the least score that can still get in. Callers test it to save the call. */
  readonly floors: Float64Array;
  private readonly k: number;
  private readonly floor: number;
  private readonly keys: Float64Array | undefined;
  private readonly sizes: Int32Array;
  /** Group g is a heap from position g·k, with its worst member first. */
  private readonly scores: Float64Array;
  private readonly ids: Float64Array;

  constructor(groups: number, k: number, floor = Number.MIN_VALUE, keys?: Float64Array) {
    this.k = k;
    this.floor = floor;
    this.keys = keys;
    this.floors = new Float64Array(groups).fill(floor);
    this.sizes = new Int32Array(groups);
    this.scores = new Float64Array(groups * k);
    this.ids = new Float64Array(groups * k);
  }

  offer(group: number, score: number, id: number): void {
    const first = group * this.k;
    if (score < this.floors[group]) return;
    if (this.sizes[group] < this.k) this.rise(first, this.sizes[group]++, score, id);
    else if (this.isWorse(first, score, id)) this.sink(first, this.k, score, id);
    if (this.sizes[group] === this.k) this.floors[group] = this.scores[first];
  }

  /** In no particular order. */
  forEach(group: number, visit: (score: number, id: number) => void): void {
    const first = group * this.k;
    for (let at = first; at < first + this.sizes[group]; at++) visit(this.scores[at], this.ids[at]);
  }

  /** Empties a group, and gives its ids, the best first. */
  take(group: number): number[] {
    const first = group * this.k;
    const ids: number[] = [];
    for (let size = this.sizes[group] - 1; size >= 0; size--) {
      ids.push(this.ids[first]);
      this.sink(first, size, this.scores[first + size], this.ids[first + size]);
    }
    this.clear(group);
    return ids.reverse();
  }

  clear(group: number): void {
    this.sizes[group] = 0;
    this.floors[group] = this.floor;
  }

  private isWorse(at: number, score: number, id: number): boolean {
    if (this.scores[at] !== score) return this.scores[at] < score;
    const { ids, keys } = this;
    return keys === undefined || keys[ids[at]] === keys[id] ? ids[at] > id : keys[ids[at]] > keys[id];
  }

  private rise(first: number, from: number, score: number, id: number): void {
    let slot = from;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (this.isWorse(first + parent, score, id)) break;
      this.put(first + slot, this.scores[first + parent], this.ids[first + parent]);
      slot = parent;
    }
    this.put(first + slot, score, id);
  }

  private sink(first: number, size: number, score: number, id: number): void {
    const { scores, ids } = this;
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && this.isWorse(first + child + 1, scores[first + child], ids[first + child]))
        child++;
      if (!this.isWorse(first + child, score, id)) break;
      this.put(first + slot, scores[first + child], ids[first + child]);
      slot = child;
    }
    this.put(first + slot, score, id);
  }

  private put(at: number, score: number, id: number): void {
    this.scores[at] = score;
    this.ids[at] = id;
  }
}
