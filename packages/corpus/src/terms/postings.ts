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
  readonly counts: Int32Array;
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
  const offsets = occurrenceOffsets(tokens, parts);
  const occurrences = listOccurrences(tokens, parts, offsets);
  return { terms: parts.terms, ...countRuns(occurrences, offsets) };
}

function occurrenceOffsets({ terms: words, ids }: Tokens, parts: Tokens): Int32Array {
  const wordCounts = new Int32Array(words.length);
  for (let at = 0; at < ids.length; at++) wordCounts[ids[at]]++;
  const offsets = new Int32Array(parts.terms.length + 1);
  for (let word = 0; word < words.length; word++) {
    for (let part = parts.offsets[word]; part < parts.offsets[word + 1]; part++) {
      offsets[parts.ids[part] + 1] += wordCounts[word];
    }
  }
  for (let term = 1; term < offsets.length; term++) offsets[term] += offsets[term - 1];
  return offsets;
}

/** The document of every occurrence, term by term. */
function listOccurrences(tokens: Tokens, parts: Tokens, offsets: Int32Array): Int32Array {
  const { ids: words, offsets: wordOffsets } = tokens;
  const { ids: terms, offsets: termOffsets } = parts;
  const occurrences = new Int32Array(offsets[parts.terms.length]);
  const next = offsets.slice();
  for (let document = 0; document + 1 < wordOffsets.length; document++) {
    for (let at = wordOffsets[document], last = wordOffsets[document + 1]; at < last; at++) {
      const word = words[at];
      for (let part = termOffsets[word], end = termOffsets[word + 1]; part < end; part++) {
        occurrences[next[terms[part]]++] = document;
      }
    }
  }
  return occurrences;
}

/** Folds each term's repeats of a document into one posting, in place. */
function countRuns(documents: Int32Array, starts: Int32Array): Omit<Postings, 'terms'> {
  const offsets = new Int32Array(starts.length);
  const counts = new Int32Array(documents.length);
  let last = -1;
  for (let term = 1; term < starts.length; term++) {
    for (let at = starts[term - 1], end = starts[term], previous = -1; at < end; at++) {
      const document = documents[at];
      // Adds 1 for a new document, without a branch that the processor could not predict.
      last += (previous - document) >>> 31;
      documents[last] = document;
      counts[last]++;
      previous = document;
    }
    offsets[term] = last + 1;
  }
  return { offsets, documents: documents.subarray(0, last + 1), counts: counts.subarray(0, last + 1) };
}
