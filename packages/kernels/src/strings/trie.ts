import { IsoglossError } from '@isogloss/core';

/** The empty sequence. */
export const ROOT = 0;
export const ABSENT = -1;

/** As many entries as a Map holds. */
const MAX_NODES = 2 ** 24;

/** Numbers word sequences from 1: each is a shorter one, its parent, and one more word. */
export class Trie {
  readonly #children = new Map<number, number>();
  readonly #words: number;

  constructor(words: number) {
    this.#words = words;
  }

  /** The number of sequences, the empty one included. */
  get size(): number {
    return this.#children.size + 1;
  }

  find(parent: number, word: number): number {
    if (parent === ABSENT || word === ABSENT) return ABSENT;
    return this.#children.get(parent * this.#words + word) ?? ABSENT;
  }

  add(parent: number, word: number): number {
    const found = this.find(parent, word);
    if (found !== ABSENT) return found;
    const node = this.size;
    if (node >= MAX_NODES) {
      throw new IsoglossError(
        'limit',
        `A string kernel takes at most ${MAX_NODES} distinct word sequences.`,
        {
          remedy: 'Lower its "order", or use fewer documents.',
        },
      );
    }
    this.#children.set(parent * this.#words + word, node);
    return node;
  }
}

/** For each of `terms`, its place in `known`, or ABSENT. */
export function placesIn(known: readonly string[]): (terms: readonly string[]) => Int32Array {
  const places = new Map(known.map((term, place) => [term, place]));
  return (terms) => Int32Array.from(terms, (term) => places.get(term) ?? ABSENT);
}
