import {
  type Batch,
  bothSides,
  type Context,
  type Dictionary,
  defaultContext,
  definePlugin,
  type Sides,
  type SparseMatrix,
} from '@isogloss/core';
import {
  multiplySparse,
  multiplyVector,
  scaleColumns,
  scaleRows,
  transpose,
  transposeMultiplyVector,
} from '@isogloss/linalg';
import { backgroundOf, createWeighting, unitsOption, weightingOption } from '../terms/weighting.js';
import { wordBatch } from '../terms/word-batch.js';
import { coverageOf, doubtAbout, type Entries } from './coverage.js';
import { createTranslation, restoreTranslationSignal, translationSignal } from './translation.js';

export const dictionary = definePlugin('signal', {
  name: 'dictionary',
  description: 'Word translations from a dictionary that the user gives',
  options: { weighting: weightingOption, units: unitsOption('word', 'stem') },
  create({ weighting, units }, registry) {
    const weightings = units.map((unit) => createWeighting(registry, weighting, { unit }));
    return {
      fit(training, context = defaultContext) {
        if (training.dictionary === undefined) return undefined;
        const { pairs } = training;
        const background = backgroundOf(training);
        const given = training.dictionary;
        const entries: Entries = bothSides((side) => given[side].map((entry) => pairs[side].tokenize(entry)));
        const coverage = coverageOf(entries, background);
        const doubt = doubtAbout(coverage, pairs);
        if (doubt !== undefined) context.note(doubt);

        const entryBatches = bothSides((side) => wordBatch(entries[side], pairs[side]));
        // The dictionary joins the background as one document, so that all of its words get a column.
        const whole = bothSides((side): Batch => wordBatch([entryBatches[side].tokens.terms], pairs[side]));
        const translations = weightings.map((each, at) => {
          const vectorizers = bothSides((side) => each.fit([...background[side], whole[side]], context));
          const terms = bothSides((side) => vectorizers[side].count(entryBatches[side], context));
          return createTranslation(units[at], vectorizers, tableOf(terms, given, context));
        });
        const usable = translations.some(({ tables }) => tables.source.values.length > 0);
        return usable ? translationSignal(translations) : undefined;
      },
      restore: (state) => restoreTranslationSignal(state, units, weightings),
    };
  },
});

/** source terms × target terms, from entries × terms. An entry of several words spreads over their pairs. */
function tableOf(terms: Sides<SparseMatrix>, given: Dictionary, context: Context): SparseMatrix {
  const sizes = bothSides((side) => rowSums(terms[side]));
  const shares = sizes.source.map(
    (size, entry) => beliefIn(given, entry) / Math.max(1, size * sizes.target[entry]),
  );
  const links = multiplySparse(transpose(scaleRows(terms.source, shares)), terms.target, context);
  // A term with many translations says less about each of them.
  const damp = (sum: number): number => Math.max(1, sum) ** -0.5;
  const columnSums = transposeMultiplyVector(links, new Float64Array(links.rows).fill(1));
  return scaleColumns(scaleRows(links, rowSums(links).map(damp)), columnSums.map(damp));
}

function rowSums(matrix: SparseMatrix): Float64Array {
  return multiplyVector(matrix, new Float64Array(matrix.columns).fill(1));
}

/** The mean of an entry's probabilities, or 1 in a plain word list. */
function beliefIn({ targetGivenSource, sourceGivenTarget }: Dictionary, entry: number): number {
  const forward = targetGivenSource?.[entry] ?? sourceGivenTarget?.[entry] ?? 1;
  return (forward + (sourceGivenTarget?.[entry] ?? forward)) / 2;
}
