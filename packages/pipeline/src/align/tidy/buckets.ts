/** Numbers filed under 32-bit hashes, in typed arrays: a Map of arrays takes ten times the room, and has a limit. */
export class Buckets {
  /** Open addressing. A slot is a key and its latest entry, or 0 there when it is free. Entries count from 1. */
  readonly #slots: Int32Array;
  /** An entry is a value and the entry before it under the same key. */
  readonly #entries: Int32Array;
  #size = 0;

  constructor(capacity: number) {
    this.#slots = new Int32Array(2 * (2 * capacity + 1));
    this.#entries = new Int32Array(2 * (capacity + 1));
  }

  add(key: number, value: number): void {
    const [entry, slot] = [++this.#size, this.#slotOf(key)];
    this.#entries[2 * entry] = value;
    this.#entries[2 * entry + 1] = this.#slots[slot + 1];
    this.#slots[slot] = key;
    this.#slots[slot + 1] = entry;
  }

  /** The last `most` values under a key, the earliest first. */
  latest(key: number, most: number): number[] {
    const values: number[] = [];
    let entry = this.#slots[this.#slotOf(key) + 1];
    for (; entry !== 0 && values.length < most; entry = this.#entries[2 * entry + 1])
      values.unshift(this.#entries[2 * entry]);
    return values;
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    let slot = 2 * ((key >>> 0) % (slots.length / 2));
    while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) % slots.length;
    return slot;
  }
}
