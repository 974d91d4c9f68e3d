import { type Choice, choiceSchema, z } from '@isogloss/core';

/** The paper's features (§4.4): no stop words, words in five documents or more, about 4,700 a language. */
const PAPER_WEIGHTING: Choice = { name: 'tfidf', stopWords: true, minDocuments: 5, maxTerms: 4700 };

const maskSchema = z.strictObject({
  measure: choiceSchema.describe('Scores each pair of words'),
  selector: choiceSchema.describe('Chooses the pairs that are kept'),
});

const masksSchema = z.strictObject({
  xy: maskSchema.optional().describe('For the cross-covariance'),
  xx: maskSchema.optional().describe("For the source language's covariance"),
  yy: maskSchema.optional().describe("For the target language's covariance"),
  augment: z.boolean().default(false).describe('Widen the xy mask by the two monolingual ones'),
});

export const subspaceShape = {
  weighting: choiceSchema.default(PAPER_WEIGHTING).describe("Turns each language's documents into vectors"),
  masks: masksSchema
    .optional()
    .describe('A measure and a selector for each of xy, xx and yy. A covariance that has none stays full'),
  solver: choiceSchema.default('cca').describe('Finds the shared space'),
  dimensions: z
    .union([z.literal('auto'), z.int().min(1)], { error: 'Give "auto" or a whole number, 1 or more' })
    .default('auto')
    .describe('How many dimensions to keep; "auto" takes the number with the best MRR on the dev pairs'),
  tune: z
    .record(z.string(), z.array(z.number()).min(1))
    .optional()
    .describe('Values to try for options of the solver, such as lambda; the best MRR on the dev pairs wins'),
};

export type SubspaceOptions = z.output<z.ZodObject<typeof subspaceShape>>;
export type MaskChoice = z.output<typeof maskSchema>;
export type MaskChoices = z.input<typeof masksSchema>;

export const MASK_NAMES = ['xy', 'xx', 'yy'] as const;

/** The paper's monolingual rows: one measure throughout, and Match(k) with its own k across and within. */
export function matchedMasks(measure: string, across: number, within: number): MaskChoices {
  const mask = (k: number): MaskChoice => ({ measure, selector: { name: 'match', k } });
  return { xy: mask(across), xx: mask(within), yy: mask(within) };
}

export const DEFAULT_MASKS: MaskChoices = matchedMasks('mi', 2, 2);
