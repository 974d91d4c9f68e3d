import {
  bothSides,
  defaultContext,
  definePlugin,
  type FittedSignal,
  parseState,
  type Sides,
  type SparseMatrix,
  sparseSchema,
  stateSchema,
  type Vectorizer,
  z,
} from '@isogloss/core';
import {
  keepLargest,
  multiplyKeepingExcess,
  normalizeRows,
  rowNorms,
  SparseBuilder,
  scaleRows,
  transpose,
} from '@isogloss/linalg';
import { featuresOf, frequenciesOf } from './terms/features.js';
import { createWeighting, sidesSchema, unitsOption, weightingOption } from './terms/weighting.js';
import { firstDocuments } from './terms/word-batch.js';

const LEAST_PAIRS = 8;
/** Commoner terms say what a document is about, which is the latent signal's work. */
const RARE_SHARE = 0.03;
const ALWAYS_RARE = 5;
const TERMS_PER_DOCUMENT = 500;
const RIDGE = 0.08;

/**
 * A document's vector says which training pairs it shares rare terms with, so that two documents match
 * when they resemble the two halves of the same pairs. It is X(diag(XᵀX) + λI)⁻¹x: ridge regression on
 * the pairs with a diagonal covariance, which for rare terms is as good as the full one.
 */
export const neighbours = definePlugin('signal', {
  name: 'neighbours',
  description: 'The training pairs with which a document shares rare terms',
  options: {
    weighting: weightingOption,
    units: unitsOption('word', 'gram'),
    maxPairs: z.int().min(LEAST_PAIRS).default(5000).describe('How many training pairs the model keeps'),
    count: z.int().min(1).default(300).describe('How many of them describe a document'),
  },
  create({ weighting, units, maxPairs, count }, registry) {
    const weightings = units.map((unit) => createWeighting(registry, weighting, { unit, maxTerms: 200_000 }));
    const stateShape = z.object({
      vocabularies: sidesSchema(z.array(stateSchema).length(units.length)),
      postings: sidesSchema(sparseSchema),
    });
    return {
      fit({ pairs }, context = defaultContext) {
        if (pairs.source.documents.length < LEAST_PAIRS) return undefined;
        const kept = bothSides((side) => firstDocuments(pairs[side], maxPairs));
        const vectorizers = bothSides((side) => weightings.map((each) => each.fit([kept[side]], context)));
        const postings = bothSides((side) =>
          rarePostings(featuresOf(kept[side], vectorizers[side], context)),
        );
        return fitted(vectorizers, postings, count);
      },
      restore(state) {
        const { vocabularies, postings } = parseState(stateShape, state);
        const vectorizers = bothSides((side) =>
          weightings.map((each, at) => each.restore(vocabularies[side][at])),
        );
        return fitted(vectorizers, postings, count);
      },
    };
  },
});

/** terms × pairs: (diag(XᵀX) + λI)⁻¹Xᵀ, with empty rows for the common terms. */
function rarePostings(features: SparseMatrix): SparseMatrix {
  const limit = Math.max(ALWAYS_RARE, RARE_SHARE * features.rows);
  const frequencies = frequenciesOf(features);
  const rare = keepColumns(features, (term) => frequencies[term] <= limit);
  const postings = transpose(keepLargest(rare, TERMS_PER_DOCUMENT));
  return scaleRows(
    postings,
    rowNorms(postings).map((norm) => 1 / (norm ** 2 + RIDGE)),
  );
}

function keepColumns(matrix: SparseMatrix, keeps: (column: number) => boolean): SparseMatrix {
  const kept = new SparseBuilder(matrix.columns);
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      if (keeps(matrix.indices[at])) kept.add(matrix.indices[at], matrix.values[at]);
    }
    kept.endRow();
  }
  return kept.build();
}

function fitted(
  vectorizers: Sides<readonly Vectorizer[]>,
  postings: Sides<SparseMatrix>,
  count: number,
): FittedSignal {
  // With few pairs, keeping nearly all of them would make every profile alike.
  const kept = Math.min(count, Math.ceil(postings.source.columns / 4));
  return {
    channels: [{ name: 'pairs', evidence: 'circumstantial' }],
    embed: (batch, side, context = defaultContext) => [
      normalizeRows(
        multiplyKeepingExcess(featuresOf(batch, vectorizers[side], context), postings[side], kept, context),
      ),
    ],
    describe: () => ({ pairs: postings.source.columns }),
    save: () => ({
      vocabularies: bothSides((side) => vectorizers[side].map((each) => each.save())),
      postings,
    }),
  };
}
