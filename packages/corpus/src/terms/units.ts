import type { SpanVisitor, Tokens } from '@isogloss/core';
import { TokensBuilder } from '../tokens/builder.js';
import { bigramsOf } from './bigrams.js';
import { visitGrams, visitStem } from './spelling.js';

export const UNITS = ['word', 'stem', 'bigram', 'gram'] as const;
export type Unit = (typeof UNITS)[number];

/** Documents as words, and each word as a little document of terms, so that it is cut up once and not wherever it occurs. */
export interface Cut {
  readonly words: Tokens;
  readonly parts: Tokens;
}

export interface Frequencies {
  readonly terms: readonly string[];
  /** How many documents hold each term. */
  readonly frequencies: Int32Array;
}

const CUTTERS: Record<Unit, (words: Tokens) => Cut> = {
  word: whole,
  stem: (words) => ({ words, parts: partsOf(words.terms, visitStem) }),
  bigram: (words) => whole(bigramsOf(words)),
  gram: (words) => ({ words, parts: partsOf(words.terms, visitGrams) }),
};

const cuts = new WeakMap<Tokens, Partial<Record<Unit, Cut>>>();
const counted = new WeakMap<Cut, Int32Array>();

/** Computed once for a batch and a unit, however many weightings ask. */
export function cutInto(tokens: Tokens, unit: Unit): Cut {
  const byUnit = cuts.get(tokens) ?? {};
  cuts.set(tokens, byUnit);
  byUnit[unit] ??= CUTTERS[unit](tokens);
  return byUnit[unit];
}

export function frequenciesOf(tokens: Tokens, unit: Unit): Frequencies {
  const cut = cutInto(tokens, unit);
  const frequencies = counted.get(cut) ?? countDocuments(cut);
  counted.set(cut, frequencies);
  return { terms: cut.parts.terms, frequencies };
}

function partsOf(words: readonly string[], visitParts: (word: string, visit: SpanVisitor) => void): Tokens {
  const builder = new TokensBuilder();
  for (const word of words) {
    visitParts(word, builder.add);
    builder.endDocument();
  }
  return builder.build();
}

function whole(words: Tokens): Cut {
  const { terms } = words;
  const offsets = new Int32Array(terms.length + 1);
  for (let term = 0; term <= terms.length; term++) offsets[term] = term;
  return { words, parts: { terms, ids: offsets.subarray(0, terms.length), offsets } };
}

function countDocuments({ words: { ids: words, offsets }, parts }: Cut): Int32Array {
  const { ids: terms, offsets: bounds } = parts;
  const frequencies = new Int32Array(parts.terms.length);
  const lastSeenIn = new Int32Array(parts.terms.length);
  for (let document = 1; document < offsets.length; document++)
    for (let at = offsets[document - 1], last = offsets[document]; at < last; at++)
      for (let part = bounds[words[at]], end = bounds[words[at] + 1]; part < end; part++) {
        const term = terms[part];
        // Adds 1 in a new document, without a branch that the processor could not predict.
        frequencies[term] += (lastSeenIn[term] - document) >>> 31;
        lastSeenIn[term] = document;
      }
  return frequencies;
}
