import type { Document, Sides } from '@isogloss/core';

/** Pairs, told apart by their texts. Those with vectors may have no text, so each of them counts as different. */
export class PairSet {
  readonly #targetsOf = new Map<string | Sides<Document>, Set<string>>();

  has(pair: Sides<Document>): boolean {
    return this.#targetsOf.get(keyOf(pair))?.has(pair.target.text) ?? false;
  }

  /** Whether the pair was new. */
  add(pair: Sides<Document>): boolean {
    const targets = this.#targetsOf.get(keyOf(pair)) ?? new Set();
    this.#targetsOf.set(keyOf(pair), targets);
    return targets.size < targets.add(pair.target.text).size;
  }
}

function keyOf(pair: Sides<Document>): string | Sides<Document> {
  return pair.source.vector === undefined ? pair.source.text : pair;
}
