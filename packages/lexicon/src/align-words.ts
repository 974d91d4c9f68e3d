import {
  bothSides,
  type Context,
  defaultContext,
  otherSide,
  parseOptions,
  type Sides,
  type Task,
  type Tokens,
  type WordLinks,
  z,
} from '@isogloss/core';
import { analysePair, fitHmm, type HmmInput, mapPairs, pairsInBlock } from './hmm.js';
import { packLinks } from './links.js';
import { fitModel1 } from './model1.js';
import { stemmed, usablePairs } from './sentences.js';
import { SYMMETRIZATIONS, symmetrize } from './symmetrize.js';

const optionsSchema = z.strictObject({
  iterations: z.int().min(1).max(100).default(5).describe('Rounds of EM for Model 1, and again for the HMM'),
  stem: z
    .int()
    .min(0)
    .max(100)
    .default(5)
    .describe('Words that begin with the same so many letters count as one; 0 for whole words'),
  symmetrize: z
    .enum(SYMMETRIZATIONS)
    .default('grow-diag-final-and')
    .describe('How the two directions are merged'),
  maxLength: z.int().min(1).max(1000).default(100).describe('A pair with more words on a side gets no links'),
});

export type AlignWordsOptions = z.input<typeof optionsSchema>;

/** Links the words of sentence pairs: IBM Model 1, then an HMM, in both directions, which are then merged. */
export function alignWords(
  pairs: Sides<Tokens>,
  options: AlignWordsOptions = {},
  context: Context = defaultContext,
): WordLinks {
  const {
    iterations,
    stem,
    maxLength,
    symmetrize: method,
  } = parseOptions(optionsSchema, options, 'word aligner');
  const words = bothSides((side) => (stem > 0 ? stemmed(pairs[side], stem) : pairs[side]));
  const usable = usablePairs(words, maxLength, context);
  const hmm = fitHmm(usable, fitModel1(usable, iterations, context), iterations, context);
  return packLinks(
    mapPairs(findMatesTask, hmm, usable, context)
      .flat()
      .map((mates) => symmetrize(mates, method)),
  );
}

/** For each word, the position of its likeliest mate, or −1 where NULL is likelier. */
export const findMatesTask: Task<HmmInput, Sides<number[]>[]> = {
  module: import.meta.url,
  name: 'findMatesTask',
  open: (input) => (block) => {
    const jumpCounts = bothSides((side) => new Float64Array(input.jumps[side].length));
    return Array.from(pairsInBlock(input, block), (pair) => {
      const { posteriors } = analysePair(input, pair, jumpCounts);
      return bothSides((side) => {
        const width = pair[otherSide(side)].length + 1;
        return Array.from(pair[side], (_, word) => largestAt(posteriors[side], word * width, width) - 1);
      });
    });
  },
};

function largestAt(values: Float64Array, start: number, length: number): number {
  let best = 0;
  for (let at = 1; at < length; at++) if (values[start + at] > values[start + best]) best = at;
  return best;
}
