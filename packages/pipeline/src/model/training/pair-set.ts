import { type Document, hashText, type Sides } from '@isogloss/core';

/** Pairs, told apart by their texts and their vectors. */
export class PairSet {
  readonly #targetsOf = new Map<string, Set<string>>();

  has({ source, target }: Sides<Document>): boolean {
    return this.#targetsOf.get(keyOf(source))?.has(keyOf(target)) ?? false;
  }

  /** Whether the pair was new. */
  add({ source, target }: Sides<Document>): boolean {
    const key = keyOf(source);
    const targets = this.#targetsOf.get(key) ?? new Set();
    this.#targetsOf.set(key, targets);
    return targets.size < targets.add(keyOf(target)).size;
  }
}

function keyOf({ text, vector }: Document): string {
  return vector === undefined ? text : `${hashText(vector.join())} ${text}`;
}
