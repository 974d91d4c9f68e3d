import {
  bothSides,
  type Context,
  type DenseMatrix,
  ensureMemory,
  type Sides,
  type SparseMatrix,
} from '@isogloss/core';
import { scaleColumns, sliceColumns } from '@isogloss/linalg';
import { frequenciesOf } from '../terms/features.js';
import { contrast } from './contrast.js';
import { findTopics } from './topics.js';

/**
 * - `tuned`: all the topics, after contrastive tuning. It gains most where pairs are many or close.
 * - `broad`: the leading topics as they were found. It holds up where tuning learns pairs by heart.
 * - `specific`: the same, judged by a document's rarer terms.
 */
export const CHANNELS = ['tuned', 'broad', 'specific'] as const;

const BROAD_SHARE = 0.375;
/** Powers of the IDF that multiply the weights. Topics show best in common terms, so some of it is taken back. */
const TOPIC_POWER = -0.4;
const SPECIFIC_POWER = 0.6;

/** A channel's terms × dimensions: diag(emphasis) · vectors. Channels may share their vectors. */
export interface Table {
  readonly vectors: DenseMatrix;
  readonly emphasis: Float64Array;
}

/** For each channel and language. Undefined when the pairs do not differ in any term. */
export function learnTables(
  features: Sides<SparseMatrix>,
  dimensions: number,
  epochs: number,
  context: Context,
): Record<(typeof CHANNELS)[number], Sides<Table>> | undefined {
  if (features.source.columns === 0 || features.target.columns === 0) return undefined;
  const bytes = bytesFor(features.source, dimensions) + bytesFor(features.target, dimensions);
  ensureMemory(bytes, 'The latent signal', 'Use fewer pairs, or lower its maxTerms or dimensions.', context);
  const emphasisAt = bothSides((side) => emphasisOf(features[side]));
  const emphasis = bothSides((side) => emphasisAt[side](TOPIC_POWER));
  const softened = bothSides((side) => scaleColumns(features[side], emphasis[side]));
  const topics = findTopics(softened, dimensions, context);
  const leading = Math.ceil(BROAD_SHARE * topics.source.columns);
  if (leading === 0) return undefined;
  const tuned = contrast(softened, topics, epochs, context);
  const broad = bothSides((side) => sliceColumns(topics[side], 0, leading));
  return {
    tuned: bothSides((side) => ({ vectors: tuned[side], emphasis: emphasis[side] })),
    broad: bothSides((side) => ({ vectors: broad[side], emphasis: emphasis[side] })),
    specific: bothSides((side) => ({ vectors: broad[side], emphasis: emphasisAt[side](SPECIFIC_POWER) })),
  };
}

/** IDF^power for each term, scaled so that documents have unit length on average in both languages. */
function emphasisOf(features: SparseMatrix): (power: number) => Float64Array {
  const { rows, columns, indices, values } = features;
  const idf = Float64Array.from(frequenciesOf(features), (frequency) =>
    Math.log((rows + 1) / (frequency + 0.5)),
  );
  const squares = new Float64Array(columns);
  for (let at = 0; at < indices.length; at++) squares[indices[at]] += values[at] * values[at];
  return (power) => {
    const emphasis = idf.map((value) => value ** power);
    const total = emphasis.reduce((sum, factor, term) => sum + factor * factor * squares[term], 0);
    return emphasis.map((factor) => factor / Math.sqrt(total / rows));
  };
}

/** Three copies of the entries, and about five dense rows for each term and each pair. */
function bytesFor({ rows, columns, values }: SparseMatrix, dimensions: number): number {
  return 3 * 8 * values.length + 5 * 4 * (rows + columns) * Math.min(rows, dimensions);
}
