import {
  bothSides,
  type Choice,
  type Context,
  choiceSchema,
  defaultContext,
  definePlugin,
  IsoglossError,
  type PairMeasure,
  type Registry,
  type Sides,
  type SparseMatrix,
  z,
} from '@isogloss/core';
import { keepLargest, scaleColumns, scaleRows, transpose } from '@isogloss/linalg';
import { createWeighting, maxTermsOption, unitsOption, weightingOption } from '../terms/weighting.js';
import { bestPartners } from './partners.js';
import { createTranslation, restoreTranslationSignal, translationSignal } from './translation.js';

/** Only a document's heaviest terms are counted, so that a long one does not cost its length squared. */
const TERMS_PER_DOCUMENT = 400;
const CANDIDATES_PER_PARTNER = 4;
/** The information, in nats over all pairs, at which a link is half believed. */
const HALF_BELIEF = 10;

export const lexicon = definePlugin('signal', {
  name: 'lexicon',
  description: 'Word translations, learnt from which terms occur together in the pairs',
  options: {
    weighting: weightingOption,
    units: unitsOption('word', 'stem'),
    maxTerms: maxTermsOption(100_000),
    partners: z.int().min(1).max(100).default(5).describe('How many translations each term keeps'),
    measure: choiceSchema
      .optional()
      .describe('What scores two terms from their counts (default: mutual information)'),
  },
  create({ weighting, units, maxTerms, partners, measure }, registry) {
    const weightings = units.map((unit) =>
      createWeighting(registry, weighting, { unit, maxTerms, minDocuments: 2, maxShare: 0.3 }),
    );
    return {
      fit({ pairs }, context = defaultContext) {
        const association = measure === undefined ? undefined : pairMeasure(measure, registry);
        const translations = weightings.map((each, at) => {
          const vectorizers = bothSides((side) => each.fit([pairs[side]], context));
          const terms = bothSides((side) =>
            keepLargest(vectorizers[side].transform(pairs[side], context), TERMS_PER_DOCUMENT),
          );
          const table = learnTable(terms, partners, association, context);
          context.progress('Learning word translations', at + 1, units.length);
          return createTranslation(units[at], vectorizers, table);
        });
        const learnt = translations.some(({ tables }) => tables.source.values.length > 0);
        return learnt ? translationSignal(translations) : undefined;
      },
      restore: (state) => restoreTranslationSignal(state, units, weightings),
    };
  },
});

function pairMeasure(choice: Choice, registry: Registry): PairMeasure {
  const measure = registry.create('measure', choice);
  if ('score' in measure) return measure;
  throw new IsoglossError(
    'usage',
    'The lexicon signal needs a measure that scores a pair of terms from its counts.',
    {
      remedy: 'Choose one such as mi or dice, or define one with `score`.',
    },
  );
}

/** source terms × target terms: the links that are among the strongest few of both their terms. */
function learnTable(
  terms: Sides<SparseMatrix>,
  partners: number,
  measure: PairMeasure | undefined,
  context: Context,
): SparseMatrix {
  const information = bestPartners(
    terms.source,
    terms.target,
    CANDIDATES_PER_PARTNER * partners,
    measure,
    context,
  );
  return transpose(keepLargest(transpose(keepLargest(linkWeights(information), partners)), partners));
}

/** I / (the best I of one term) · I / (the best I of the other) · I / (I + HALF_BELIEF). */
function linkWeights(information: SparseMatrix): SparseMatrix {
  const relative = scaleColumns(
    scaleRows(information, inverseMaxima(information)),
    inverseMaxima(transpose(information)),
  );
  const values = information.values.map(
    (each, at) => (relative.values[at] * each * each) / (each + HALF_BELIEF),
  );
  return { ...information, values };
}

function inverseMaxima({ rows, offsets, values }: SparseMatrix): Float64Array {
  return new Float64Array(rows).map((_, row) => {
    let largest = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) largest = Math.max(largest, values[at]);
    return 1 / largest;
  });
}
