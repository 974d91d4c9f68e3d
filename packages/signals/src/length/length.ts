import {
  type Batch,
  bothSides,
  definePlugin,
  type FittedSignal,
  parseState,
  type Sides,
  z,
} from '@isogloss/core';
import { multiply } from '@isogloss/linalg';
import { sidesSchema } from '../terms/weighting.js';
import { interpolate, learnOdds, type Odds, oddsSchema } from './odds.js';
import { logSize, MEASURES, type Measure } from './sizes.js';

const LEAST_PAIRS = 20;
/** A text with fewer words than all but this share of the training documents is taken for a query. */
const QUERY_SHARE = 0.01;

/**
 * The odds lie in a table of sizes × sizes. A source document's vector is its row and a target's picks
 * out a column, so the score is a dot product and can propose candidates like any other.
 */
export const length = definePlugin('signal', {
  name: 'length',
  description: 'How the numbers of characters, lines and sentences of two mates compare',
  options: {
    measures: z
      .array(z.enum(MEASURES))
      .min(1)
      .refine((given) => new Set(given).size === given.length, 'Name each measure once')
      .default([...MEASURES])
      .describe('What to count'),
  },
  create: ({ measures }) => ({
    fit({ pairs }) {
      if (pairs.source.documents.length < LEAST_PAIRS) return undefined;
      const odds = measures.map((measure) => learnOdds(bothSides((side) => sizesOf(pairs[side], measure))));
      const fewestWords = bothSides((side) => {
        const counts = wordCounts(pairs[side]).sort();
        return Math.max(1, counts[Math.floor(QUERY_SHARE * counts.length)]);
      });
      return fitted(measures, odds, fewestWords);
    },
    restore(state) {
      const shape = { odds: z.array(oddsSchema).length(measures.length), fewestWords: sidesSchema(z.int()) };
      const { odds, fewestWords } = parseState(z.object(shape), state);
      return fitted(measures, odds, fewestWords);
    },
  }),
});

function fitted(
  measures: readonly Measure[],
  odds: readonly Odds[],
  fewestWords: Sides<number>,
): FittedSignal {
  return {
    channels: measures.map((name) => ({ name, evidence: 'circumstantial' })),
    embed(batch, side, context) {
      const words = wordCounts(batch);
      return odds.map(({ knots, table }, at) => {
        // The size of a query says nothing about the size of the document that it asks for.
        const sizes = sizesOf(batch, measures[at]).map((size, row) =>
          words[row] < fewestWords[side] ? Number.NaN : size,
        );
        const weights = interpolate(sizes, knots[side]);
        return side === 'source' ? multiply(weights, table, context) : weights;
      });
    },
    save: () => ({ odds, fewestWords }),
  };
}

function sizesOf({ documents }: Batch, measure: Measure): Float64Array {
  return Float64Array.from(documents, ({ text }) => logSize(text, measure));
}

function wordCounts({ tokens: { offsets } }: Batch): Int32Array {
  return offsets.slice(1).map((end, document) => end - offsets[document]);
}
