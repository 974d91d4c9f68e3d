import {
  type Batch,
  bothSides,
  type Context,
  defaultContext,
  type Evidence,
  type FittedSignal,
  parseState,
  SIDES,
  type Side,
  type Sides,
  type SparseMatrix,
  type State,
  sparseSchema,
  type Vectorizer,
  type Weighting,
  z,
} from '@isogloss/core';
import { multiplySparse, normalizeRows, rowNorms, stackColumns, transpose } from '@isogloss/linalg';
import { entriesOf, joinEvidence, wordEvidence } from '../terms/evidence.js';
import { type Unit, vocabulariesSchema } from '../terms/weighting.js';

/** A table T of source terms × target terms, whose score is cos(xT, y) + cos(x, yTᵀ). */
export interface Translation {
  readonly unit: Unit;
  readonly vectorizers: Sides<Vectorizer>;
  /** T for the source side, Tᵀ for the target side. */
  readonly tables: Sides<SparseMatrix>;
}

export function createTranslation(
  unit: Unit,
  vectorizers: Sides<Vectorizer>,
  table: SparseMatrix,
): Translation {
  return { unit, vectorizers, tables: { source: table, target: transpose(table) } };
}

/** One channel for each table. */
export function translationSignal(translations: readonly Translation[]): FittedSignal {
  return {
    channels: translations.map(({ unit }) => ({ name: `${unit}s` })),
    embed: (batch, side, context = defaultContext) =>
      translations.map((translation) => inBothLanguages(translation, batch, side, context)),
    explain: (pairs, context = defaultContext) =>
      joinEvidence(translations.map((translation) => translatedWords(translation, pairs, context))),
    describe: () =>
      Object.fromEntries(
        translations.map(({ unit, tables }) => [`${unit} pairs`, tables.source.values.length]),
      ),
    save: () => ({
      translations: translations.map(({ vectorizers, tables }) => ({
        vocabularies: bothSides((side) => vectorizers[side].save()),
        table: tables.source,
      })),
    }),
  };
}

export function restoreTranslationSignal(
  state: State,
  units: readonly Unit[],
  weightings: readonly Weighting[],
): FittedSignal {
  const each = z.object({ vocabularies: vocabulariesSchema, table: sparseSchema });
  const saved = parseState(z.object({ translations: z.array(each).length(units.length) }), state);
  return translationSignal(
    saved.translations.map(({ vocabularies, table }, at) => {
      const vectorizers = bothSides((side) => weightings[at].restore(vocabularies[side]));
      return createTranslation(units[at], vectorizers, table);
    }),
  );
}

/** documents × (source terms, then target terms): a document beside its word-by-word translation. */
function inBothLanguages(translation: Translation, batch: Batch, side: Side, context: Context): SparseMatrix {
  const own = translation.vectorizers[side].transform(batch, context);
  const translated = normalizeRows(multiplySparse(own, translation.tables[side], context));
  return stackColumns(SIDES.map((language) => (language === side ? own : translated)));
}

function translatedWords(translation: Translation, pairs: Sides<Batch>, context: Context): Evidence[][] {
  const { unit, vectorizers, tables } = translation;
  const vectors = bothSides((side) => vectorizers[side].transform(pairs[side], context));
  const norms = bothSides((side) => rowNorms(multiplySparse(vectors[side], tables[side], context)));
  const { offsets, indices, values } = tables.source;
  return wordEvidence(
    `${unit}s`,
    pairs,
    vectorizers,
    (pair, add) => {
      const factor = 1 / norms.source[pair] + 1 / norms.target[pair];
      const target = entriesOf(vectors.target, pair);
      for (const [term, weight] of entriesOf(vectors.source, pair)) {
        for (let at = offsets[term]; at < offsets[term + 1]; at++) {
          const other = target.get(indices[at]);
          if (other !== undefined) add(term, indices[at], factor * weight * values[at] * other);
        }
      }
    },
    context,
  );
}
