/** A binary heap that yields the item with the least key first. */
export class PriorityQueue<Item> {
  private readonly keys: number[] = [];
  private readonly items: Item[] = [];
  private size = 0;

  /** Infinity when it is empty. */
  leastKey(): number {
    return this.size > 0 ? this.keys[0] : Number.POSITIVE_INFINITY;
  }

  clear(): void {
    this.size = 0;
  }

  push(key: number, item: Item): void {
    const { keys, items } = this;
    let slot = this.size++;
    for (let parent = (slot - 1) >> 1; slot > 0 && keys[parent] > key; parent = (slot - 1) >> 1) {
      keys[slot] = keys[parent];
      items[slot] = items[parent];
      slot = parent;
    }
    keys[slot] = key;
    items[slot] = item;
  }

  pop(): Item | undefined {
    if (this.size === 0) return undefined;
    const { keys, items } = this;
    const least = items[0];
    const last = --this.size;
    let slot = 0;
    for (let child = 1; child < last; child = 2 * slot + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[slot] = keys[child];
      items[slot] = items[child];
      slot = child;
    }
    keys[slot] = keys[last];
    items[slot] = items[last];
    return least;
  }
}
