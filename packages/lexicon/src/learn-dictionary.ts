import {
  type Context,
  type Dictionary,
  defaultContext,
  parseOptions,
  type Sides,
  type Tokens,
  z,
} from '@isogloss/core';
import { fitHmm } from './hmm.js';
import { fitModel1 } from './model1.js';
import { usablePairs } from './sentences.js';
import { toDictionary } from './word-table.js';

const optionsSchema = z.strictObject({
  method: z
    .enum(['ibm1', 'hmm'])
    .default('ibm1')
    .describe('IBM Model 1 ignores word order; the HMM follows it, and is sharper on true translations'),
  iterations: z.int().min(1).max(100).default(5).describe('Rounds of EM for each model'),
  minProbability: z
    .number()
    .min(0)
    .max(1)
    .default(0.01)
    .describe('An entry must reach this in one direction at least'),
  maxLength: z
    .int()
    .min(1)
    .max(100_000)
    .optional()
    .describe('A pair with more words on a side is left out: by default 1000 for ibm1, 100 for hmm'),
});

export type LearnDictionaryOptions = z.input<typeof optionsSchema>;

/** A pair of n words takes time n² under Model 1, and n³ under the HMM. */
const MAX_LENGTH = { ibm1: 1000, hmm: 100 };

/** Word translation probabilities in both directions, from pairs of texts alone. */
export function learnDictionary(
  pairs: Sides<Tokens>,
  options: LearnDictionaryOptions = {},
  context: Context = defaultContext,
): Required<Dictionary> {
  const { method, iterations, minProbability, maxLength } = parseOptions(optionsSchema, options, 'lexicon');
  const usable = usablePairs(pairs, maxLength ?? MAX_LENGTH[method], context);
  const table = fitModel1(usable, iterations, context);
  if (method === 'hmm') fitHmm(usable, table, iterations, context);
  return toDictionary(table, pairs, minProbability);
}
