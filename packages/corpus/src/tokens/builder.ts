import { allocate, type SpanVisitor, type Tokens } from '@isogloss/core';

/**
 * Collects documents word by word, and numbers the terms as they first appear. Its hash table is keyed
 * by spans, so that a string is made for each term and not for each of its occurrences.
 */
export class TokensBuilder {
  private readonly terms: string[] = [];
  private readonly offsets = [0];
  private ids = new Int32Array(64);
  private length = 0;
  /** Open addressing. A slot holds a term's number plus 1, or 0 when it is free. */
  private slots = new Int32Array(64);
  private hashes = new Int32Array(64);
  /** Term t is spelt by `characters` from `bounds[t]` to `bounds[t + 1]`. */
  private characters = new Int32Array(64);
  private bounds = new Int32Array(64);

  readonly add: SpanVisitor = (text, start, end) => {
    if (this.length === this.ids.length) this.ids = withRoom(this.ids, this.length + 1);
    this.ids[this.length++] = this.idOf(text, start, end);
  };

  endDocument(): void {
    this.offsets.push(this.length);
  }

  /** Adds whole documents that were collected elsewhere. */
  append({ terms, ids, offsets }: Tokens): void {
    const renumbered = Int32Array.from(terms, (term) => this.idOf(term, 0, term.length));
    this.ids = withRoom(this.ids, this.length + ids.length);
    for (const offset of offsets.subarray(1)) this.offsets.push(this.length + offset);
    for (let at = 0; at < ids.length; at++) this.ids[this.length++] = renumbered[ids[at]];
  }

  build(): Tokens {
    const ids = allocate(Int32Array, this.length);
    ids.set(this.ids.subarray(0, this.length));
    return { terms: this.terms, ids, offsets: Int32Array.from(this.offsets) };
  }

  /** Reading a string is slow, so the span is copied once, to where it would go as a new term. */
  private idOf(text: string, start: number, end: number): number {
    const from = this.bounds[this.terms.length];
    const to = from + end - start;
    if (to > this.characters.length) this.characters = withRoom(this.characters, to);
    const { slots, hashes, characters } = this;
    let hash = 0x811c9dc5 | 0;
    for (let at = start, own = from; at < end; at++, own++) {
      const character = text.charCodeAt(at);
      characters[own] = character;
      hash = Math.imul(hash ^ character, 0x01000193);
    }
    hash ^= hash >>> 15;
    for (let slot = hash & (slots.length - 1); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const id = slots[slot] - 1;
      if (hashes[id] === hash && this.spells(id, from, to)) return id;
    }
    return this.insert(text.slice(start, end), hash);
  }

  private spells(id: number, from: number, to: number): boolean {
    const { characters, bounds } = this;
    if (bounds[id + 1] - bounds[id] !== to - from) return false;
    for (let at = from, own = bounds[id]; at < to; at++, own++)
      if (characters[own] !== characters[at]) return false;
    return true;
  }

  private insert(term: string, hash: number): number {
    const id = this.terms.push(term) - 1;
    this.hashes = withRoom(this.hashes, id + 1);
    this.bounds = withRoom(this.bounds, id + 2);
    this.hashes[id] = hash;
    this.bounds[id + 1] = this.bounds[id] + term.length;
    if (2 * id >= this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      for (let earlier = 0; earlier < id; earlier++) this.place(earlier);
    }
    this.place(id);
    return id;
  }

  private place(id: number): void {
    const mask = this.slots.length - 1;
    let slot = this.hashes[id] & mask;
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    this.slots[slot] = id + 1;
  }
}

function withRoom(array: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
