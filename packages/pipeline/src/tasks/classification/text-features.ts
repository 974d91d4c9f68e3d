import {
  type Batch,
  type Context,
  choiceSchema,
  IsoglossError,
  type Registry,
  stateSchema,
  type View,
  z,
} from '@isogloss/core';
import { scale, stackColumns } from '@isogloss/linalg';

/** From this many pairs on, terms that occur once are dropped. With fewer, they are most of what there is. */
const PRUNE_FROM_PAIRS = 500;

export const featureSchema = z.strictObject({
  weighting: choiceSchema.describe('How terms are counted and weighed'),
  share: z.number().positive().default(1).describe('Its part of the dot product of two documents'),
  firstWords: z.int().min(1).optional().describe('Reads only the start of each document'),
});

export const savedFeaturesSchema = z.array(featureSchema.extend({ state: stateSchema }));

export type ClassifierFeature = z.input<typeof featureSchema>;
export type SavedFeatures = z.output<typeof savedFeaturesSchema>;

/** Words, character grams, and the opening words again, since a document tends to name its subject first. */
export function defaultFeatures(pairs: number): ClassifierFeature[] {
  const weighting = { name: 'tfidf', minDocuments: pairs < PRUNE_FROM_PAIRS ? 1 : 2, maxTerms: 100_000 };
  return [
    { weighting, share: 0.35 },
    { weighting: { ...weighting, unit: 'gram' }, share: 0.5 },
    { weighting, share: 0.15, firstWords: 25 },
  ];
}

export function fitFeatures(
  features: readonly z.output<typeof featureSchema>[],
  batch: Batch,
  registry: Registry,
  context: Context,
): SavedFeatures {
  const fitted = features.map(({ weighting, firstWords }) =>
    registry.create('weighting', weighting).fit([startOf(batch, firstWords)], context),
  );
  if (fitted.every(({ columns }) => columns === 0)) {
    throw new IsoglossError('input', `The training pairs have no ${batch.language} words to learn from.`, {
      remedy: 'Give pairs with text on that side; they need no labels.',
    });
  }
  return features.map((feature, at) => ({
    ...feature,
    weighting: registry.resolve('weighting', feature.weighting),
    state: fitted[at].save(),
  }));
}

/** Turns a batch into all its features, side by side. */
export function openFeatures(
  saved: SavedFeatures,
  registry: Registry,
): (batch: Batch, context: Context) => View {
  const vectorizers = saved.map(({ weighting, state }) =>
    registry.create('weighting', weighting).restore(state),
  );
  return (batch, context) => {
    const parts = saved.map(({ share, firstWords }, at) =>
      scale(vectorizers[at].transform(startOf(batch, firstWords), context), Math.sqrt(share)),
    );
    return { matrix: stackColumns(parts), tokens: batch.tokens };
  };
}

/** The terms of the first feature, which are whole words unless the user chose otherwise. */
export function vocabularyOf([{ weighting, state }]: SavedFeatures, registry: Registry): readonly string[] {
  return registry.create('weighting', weighting).restore(state).terms;
}

function startOf(batch: Batch, words: number | undefined): Batch {
  if (words === undefined) return batch;
  const whole = batch.tokens;
  const offsets = new Int32Array(whole.offsets.length);
  const ids: number[] = [];
  for (let row = 0; row + 1 < offsets.length; row++) {
    const end = Math.min(whole.offsets[row + 1], whole.offsets[row] + words);
    for (let at = whole.offsets[row]; at < end; at++) ids.push(whole.ids[at]);
    offsets[row + 1] = ids.length;
  }
  return { ...batch, tokens: { terms: whole.terms, ids: Int32Array.from(ids), offsets } };
}
