import {
  bothSides,
  type Context,
  defaultContext,
  definePlugin,
  otherSide,
  type Sides,
  type SparseMatrix,
  z,
} from '@isogloss/core';
import { keepLargest, SparseBuilder, transpose } from '@isogloss/linalg';
import { entriesOf } from '../terms/evidence.js';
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
  },
  create({ weighting, units, maxTerms, partners }, registry) {
    const weightings = units.map((unit) =>
      createWeighting(registry, weighting, { unit, maxTerms, minDocuments: 2, maxShare: 0.3 }),
    );
    return {
      fit({ pairs }, context = defaultContext) {
        const translations = weightings.map((each, at) => {
          const vectorizers = bothSides((side) => each.fit([pairs[side]], context));
          const terms = bothSides((side) =>
            keepLargest(vectorizers[side].transform(pairs[side], context), TERMS_PER_DOCUMENT),
          );
          const table = learnTable(terms, partners, context);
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

/** source terms × target terms: the links that are among the best few of either of their terms. */
function learnTable(terms: Sides<SparseMatrix>, partners: number, context: Context): SparseMatrix {
  const candidates = bothSides((side) =>
    bestPartners(terms[side], terms[otherSide(side)], CANDIDATES_PER_PARTNER * partners, context),
  );
  const best = bothSides((side) => keepLargest(candidates[side], 1));
  const kept = bothSides((side) =>
    keepLargest(linkWeights(candidates[side], best[side], best[otherSide(side)]), partners),
  );
  return union(kept.source, transpose(kept.target));
}

/** I / (the best I of one term) · I / (the best I of the other) · I / (I + HALF_BELIEF). */
function linkWeights(
  information: SparseMatrix,
  rowBest: SparseMatrix,
  columnBest: SparseMatrix,
): SparseMatrix {
  const { rows, offsets, indices } = information;
  const values = information.values.slice();
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const rivals =
        rowBest.values[rowBest.offsets[row]] * columnBest.values[columnBest.offsets[indices[at]]];
      values[at] = values[at] ** 3 / (rivals * (values[at] + HALF_BELIEF));
    }
  }
  return { ...information, values };
}

function union(a: SparseMatrix, b: SparseMatrix): SparseMatrix {
  const builder = new SparseBuilder(a.columns);
  for (let row = 0; row < a.rows; row++) {
    const entries = entriesOf(a, row);
    for (let at = b.offsets[row]; at < b.offsets[row + 1]; at++) entries.set(b.indices[at], b.values[at]);
    for (const [column, value] of entries) builder.add(column, value);
    builder.endRow();
  }
  return builder.build();
}
