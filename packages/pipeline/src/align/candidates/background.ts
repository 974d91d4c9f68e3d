import { type Crowd, crowdsOf, type Embedded, scoreAll, type Vectors } from '@isogloss/alignment';
import { type DenseMatrix, type Document, otherSide, type Side } from '@isogloss/core';
import { selectColumns, sliceRows, stackColumns } from '@isogloss/linalg';
import type { Scorer } from '../../model/scorer.js';

/**
 * What crowding is measured against in an alignment: the pool's own documents, made up with the model's
 * references to the size that it was calibrated on. So pages that all resemble each other, as a site's do,
 * are discounted even if the model never saw their like, and a small pool still has a sound background.
 */
export type Background = {
  readonly side: Side;
  /** How many of the pool's first documents are in it. */
  readonly size: number;
  readonly pool: Vectors;
  /** Rows of the model's references. */
  readonly references: readonly number[];
};

export function backgroundOf(
  scorer: Scorer,
  side: Side,
  documents: readonly Document[],
  firstShard: Embedded,
): Background {
  const references = scorer.data.references[side];
  const size = Math.min(references.length, firstShard.vectors[0].rows);
  const texts = new Set(documents.slice(0, references.length).map(({ text }) => text));
  return {
    side,
    size,
    pool: firstShard.vectors.map((matrix) => (matrix.rows === size ? matrix : sliceRows(matrix, 0, size))),
    references: references
      .flatMap(({ text }, row) => (texts.has(text) ? [] : [row]))
      .slice(0, references.length - size),
  };
}

/** For documents of the other side. */
export function crowdsAgainst(scorer: Scorer, background: Background, vectors: Vectors): Crowd[] {
  const { channels, setting, data } = scorer;
  if (data.hubness.strength === 0) return new Array<Crowd>(vectors[0].rows).fill({ sum: 0, next: 0 });
  const side = otherSide(background.side);
  const scores: DenseMatrix[] = [scoreAll(channels, vectors, background.pool, side, setting.context)];
  if (background.references.length > 0)
    scores.push(selectColumns(scorer.againstReferences(vectors, side), background.references));
  return crowdsOf(stackColumns(scores), data.hubness.neighbours);
}
