import type { Compute, Masks, Matrix, Sides, SparseMatrix } from '@isogloss/core';
import { add, addDiagonal, diagonal, SparseBuilder, smallestEigenvalue, transpose } from '@isogloss/linalg';
import { MASK_SIDES } from '../checks.js';
import { type Centred, covariance, maskedCovariance } from './centred.js';
import { connectedComponents, submatrix } from './components.js';

export type Covariances = Readonly<Record<keyof Masks, Matrix>>;

/** An eigenvalue this far below zero, as a share of the largest variance, is only rounding. */
const ROUNDING = 1e-5;

/** Masks of ones. A monolingual one is made symmetric and keeps its diagonal, as a covariance must. */
export function completeMasks({ xx, xy, yy }: Masks = {}): Masks {
  const monolingual = (mask: SparseMatrix): SparseMatrix => {
    const kept = binarise(mask);
    return binarise(addDiagonal(add(kept, transpose(kept)), 1));
  };
  return { xx: xx && monolingual(xx), xy: xy && binarise(xy), yy: yy && monolingual(yy) };
}

/** C ← C ⊗ I for each covariance that has a mask (§3.3). Those are sparse, and the others dense. */
export function covariancesOf(views: Sides<Centred>, masks: Masks, compute: Compute): Covariances {
  const named = (name: keyof Masks): Matrix => {
    const [x, y] = MASK_SIDES[name].map((side) => views[side]);
    const mask = masks[name];
    return mask === undefined ? covariance(x, y, compute) : maskedCovariance(x, y, mask, compute);
  };
  return { xx: named('xx'), xy: named('xy'), yy: named('yy') };
}

/** The least s for which C + sI has no negative eigenvalue. Masking can leave a covariance with some. */
export function mendingShift(matrix: Matrix, compute: Compute): number {
  let smallest = 0;
  for (const members of connectedComponents(matrix.rows, [{ matrix }]))
    if (members.length > 1)
      smallest = Math.min(smallest, smallestEigenvalue(submatrix(matrix, members, members), compute));
  const largestVariance = diagonal(matrix).reduce((most, variance) => Math.max(most, variance), 0);
  return -smallest > ROUNDING * largestVariance ? -smallest : 0;
}

export function describeShift(matrix: string, shift: number): string {
  return `Masking left ${matrix} indefinite, so ${Number(shift.toPrecision(3))} was added to its diagonal.`;
}

function binarise({ rows, columns, offsets, indices, values }: SparseMatrix): SparseMatrix {
  const mask = new SparseBuilder(columns);
  for (let i = 0; i < rows; i++) {
    for (let at = offsets[i]; at < offsets[i + 1]; at++) if (values[at] !== 0) mask.add(indices[at], 1);
    mask.endRow();
  }
  return mask.build();
}
