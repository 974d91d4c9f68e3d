import { bothSides, IsoglossError, type Problem, type Sides, type SparseMatrix } from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';

export type Vocabulary = 'apart' | 'shared';

/** For each side, its features × the joint vocabulary, with a 1 at the place of each feature. */
export function placeFeatures(problem: Problem, vocabulary: Vocabulary): Sides<SparseMatrix> {
  const source = Array.from({ length: problem.source.matrix.columns }, (_, feature) => feature);
  const twins = vocabulary === 'shared' ? findTwins(problem) : [];
  let size = source.length;
  const target = Array.from(
    { length: problem.target.matrix.columns },
    (_, feature) => twins[feature] ?? size++,
  );
  return bothSides((side) => {
    const placement = new SparseBuilder(size);
    for (const place of { source, target }[side]) {
      placement.add(place, 1);
      placement.endRow();
    }
    return placement.build();
  });
}

/** For each target feature, the source feature with the same term or, without terms, the same column. */
function findTwins({ source, target }: Problem): (number | undefined)[] {
  if (source.terms !== undefined && target.terms !== undefined) {
    const features = new Map(source.terms.map((term, feature) => [term, feature]));
    return target.terms.map((term) => features.get(term));
  }
  if (source.matrix.columns !== target.matrix.columns)
    throw new IsoglossError(
      'usage',
      'A shared vocabulary needs views with terms, or with the same columns.',
      {
        remedy: 'Set the option "vocabulary" of the solver "opca" to "apart".',
      },
    );
  return Array.from({ length: target.matrix.columns }, (_, feature) => feature);
}
