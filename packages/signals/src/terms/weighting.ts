import {
  type Batch,
  bothSides,
  type Choice,
  choiceSchema,
  type Registry,
  SIDES,
  type Sides,
  type State,
  stateSchema,
  type Training,
  type Weighting,
  z,
} from '@isogloss/core';

export type Unit = 'word' | 'stem' | 'bigram' | 'gram';

export const weightingOption = choiceSchema
  .default('tfidf')
  .describe('The weighting that turns text into vectors; the signal sets its unit and its pruning');

export function unitsOption(...units: Unit[]) {
  return z
    .array(z.enum(['word', 'stem', 'bigram', 'gram']))
    .min(1)
    .max(4)
    .refine((given) => new Set(given).size === given.length, 'Name each unit once')
    .default(units)
    .describe('What a term is: a word, its first five letters, two neighbouring words, a character gram');
}

export function maxTermsOption(terms: number) {
  return z.int().min(1).default(terms).describe('Keep at most this many terms of each unit, the commonest');
}

/** The chosen weighting with a signal's settings. Options that the choice gives itself win. */
export function createWeighting(registry: Registry, choice: Choice, settings: State): Weighting {
  const chosen = typeof choice === 'string' ? { name: choice } : choice;
  return registry.create('weighting', { ...settings, ...chosen });
}

export function sidesSchema<Schema extends z.ZodType>(schema: Schema) {
  return z.object({ source: schema, target: schema });
}

export const vocabulariesSchema = sidesSchema(stateSchema);

const ENOUGH_FOR_FREQUENCIES = 500;

/** The documents that say how common a term is: the pairs', joined by the dev documents when pairs are few. */
export function backgroundOf({ pairs, dev }: Training): Sides<Batch[]> {
  const few = SIDES.some((side) => pairs[side].documents.length < ENOUGH_FOR_FREQUENCIES);
  return bothSides((side) => (few ? [pairs[side], dev[side]] : [pairs[side]]));
}
