import { allocate } from '@isogloss/core';
import type { Tokenized } from './bitext.js';

/** A piece's surroundings are the pieces within this many tokens of it. */
const SURROUNDINGS = 400;
/** The job's frequencies weigh as much as this many tokens of the surroundings. */
const JOB_WEIGHT = 2500;
/** A small job shows little of what is rare. So it is given this many more tokens, with each word once and each mark often. */
const UNSEEN = 1000;
const MARKS_IN_UNSEEN = 20;

/**
 * For each token, 1 / u, where u is its probability by the text around its piece, smoothed by the job's frequencies.
 * A passage's topic thus explains its common words, and two passages gain little by each having a topic.
 * Untranslated pieces are in another language, so they do not count in the job's frequencies.
 */
export function rarities(
  { documents, offsets, terms }: Tokenized,
  untranslated: Int32Array,
  vocabulary: readonly string[],
): Float32Array {
  const size = vocabulary.length;
  const expected = Uint8Array.from(vocabulary, (term) => (/^\p{P}/u.test(term) ? MARKS_IN_UNSEEN : 1));
  const [inJob, nearby] = [new Int32Array(size), new Int32Array(size)];
  const count = (counts: Int32Array, piece: number, by: number): void => {
    for (let token = offsets[piece]; token < offsets[piece + 1]; token++) counts[terms[token]] += by;
  };
  for (const [piece, isCopy] of untranslated.entries()) count(inJob, piece, 1 - isCopy);
  const total = inJob.reduce((sum, times) => sum + times, 1);
  const found = allocate(Float32Array, terms.length);
  for (let d = 0; d + 1 < documents.length; d++) {
    let [from, to] = [documents[d], documents[d]];
    for (let piece = from; piece < documents[d + 1]; piece++) {
      while (to < documents[d + 1] && offsets[to] < offsets[piece + 1] + SURROUNDINGS) count(nearby, to++, 1);
      while (offsets[from + 1] < offsets[piece] - SURROUNDINGS) count(nearby, from++, -1);
      count(nearby, piece, -1);
      const around = offsets[to] - offsets[from] - (offsets[piece + 1] - offsets[piece]);
      for (let token = offsets[piece]; token < offsets[piece + 1]; token++) {
        const frequency =
          Math.max(0, inJob[terms[token]] - 1) / total + expected[terms[token]] / (total + UNSEEN);
        found[token] = (around + JOB_WEIGHT) / (nearby[terms[token]] + JOB_WEIGHT * frequency);
      }
      count(nearby, piece, 1);
    }
    while (from < to) count(nearby, from++, -1);
  }
  return found;
}
