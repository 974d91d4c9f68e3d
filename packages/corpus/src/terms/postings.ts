import type { SpanVisitor, Tokens } from '@isogloss/core';
import { TokensBuilder } from '../tokens/builder.js';
import { bigramsOf } from './bigrams.js';
import { visitGrams, visitStem } from './spelling.js';

export const UNITS = ['word', 'stem', 'bigram', 'gram'] as const;
export type Unit = (typeof UNITS)[number];

/** Term t occurs `counts[p]` times in `documents[p]`, for p from `offsets[t]` to `offsets[t + 1]`. */
export interface Postings {
  readonly terms: readonly string[];
  readonly offsets: Int32Array;
  readonly documents: Int32Array;
  readonly counts: Float32Array;
}

const BUILDERS: Record<Unit, (tokens: Tokens) => Postings> = {
  word: (tokens) => invert(tokens),
  stem: (tokens) => invert(tokens, partsOf(tokens.terms, visitStem)),
  bigram: (tokens) => invert(bigramsOf(tokens)),
  gram: (tokens) => invert(tokens, partsOf(tokens.terms, visitGrams)),
};

const known = new WeakMap<Tokens, Partial<Record<Unit, Postings>>>();

/** Computed once for a batch and a unit, however many weightings ask. */
export function postingsOf(tokens: Tokens, unit: Unit): Postings {
  const byUnit = known.get(tokens) ?? {};
  known.set(tokens, byUnit);
  byUnit[unit] ??= BUILDERS[unit](tokens);
  return byUnit[unit];
}

/** Each word as a little document of its parts, so that it is cut up once and not wherever it occurs. */
function partsOf(words: readonly string[], visitParts: (word: string, visit: SpanVisitor) => void): Tokens {
  const builder = new TokensBuilder();
  for (const word of words) {
    visitParts(word, builder.add);
    builder.endDocument();
  }
  return builder.build();
}

function wholeWords(terms: readonly string[]): Tokens {
  const offsets = new Int32Array(terms.length + 1);
  for (let term = 0; term <= terms.length; term++) offsets[term] = term;
  return { terms, ids: offsets.subarray(0, terms.length), offsets };
}

function invert(tokens: Tokens, parts: Tokens = wholeWords(tokens.terms)): Postings {
  const offsets = postingOffsets(tokens, parts);
  const documents = new Int32Array(offsets[parts.terms.length]);
  const counts = new Float32Array(documents.length);
  const next = offsets.slice();
  const lastSeenIn = new Int32Array(parts.terms.length).fill(-1);
  const { ids: words, offsets: wordOffsets } = tokens;
  const { ids: terms, offsets: termOffsets } = parts;
  for (let document = 0; document + 1 < wordOffsets.length; document++) {
    for (let at = wordOffsets[document]; at < wordOffsets[document + 1]; at++) {
      for (let part = termOffsets[words[at]], end = termOffsets[words[at] + 1]; part < end; part++) {
        const term = terms[part];
        if (lastSeenIn[term] === document) counts[next[term] - 1]++;
        else {
          lastSeenIn[term] = document;
          documents[next[term]] = document;
          counts[next[term]++] = 1;
        }
      }
    }
  }
  return { terms: parts.terms, offsets, documents, counts };
}

function postingOffsets({ ids: words, offsets: wordOffsets }: Tokens, parts: Tokens): Int32Array {
  const { ids: terms, offsets: termOffsets } = parts;
  const offsets = new Int32Array(parts.terms.length + 1);
  const lastSeenIn = new Int32Array(parts.terms.length).fill(-1);
  for (let document = 0; document + 1 < wordOffsets.length; document++) {
    for (let at = wordOffsets[document]; at < wordOffsets[document + 1]; at++) {
      for (let part = termOffsets[words[at]], end = termOffsets[words[at] + 1]; part < end; part++) {
        const term = terms[part];
        offsets[term + 1] += Number(lastSeenIn[term] !== document);
        lastSeenIn[term] = document;
      }
    }
  }
  for (let term = 1; term < offsets.length; term++) offsets[term] += offsets[term - 1];
  return offsets;
}
