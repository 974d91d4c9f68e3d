import { IsoglossError } from '@isogloss/core';

/** A symmetric tridiagonal matrix. `offDiagonal[i]` joins rows i − 1 and i; entry 0 is not read. */
export interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly offDiagonal: Float64Array;
}

/** Convergence is cubic, so two or three sweeps for an eigenvalue are usual. */
const MAX_SWEEPS = 100;

/** Within a factor of three of ‖T‖. */
export function largestEntry({ diagonal, offDiagonal }: Tridiagonal): number {
  return diagonal.reduce(
    (most, entry, i) => Math.max(most, Math.abs(entry), i > 0 ? Math.abs(offDiagonal[i]) : 0),
    0,
  );
}

/** All eigenvalues, ascending, by the implicit QR algorithm with Wilkinson's shift. */
export function tridiagonalEigenvalues(matrix: Tridiagonal): Float64Array {
  const d = matrix.diagonal.slice();
  const e = matrix.offDiagonal.slice();
  const negligible = Number.EPSILON * largestEntry(matrix);
  for (let last = d.length - 1; last > 0; last--)
    for (let sweeps = 0; Math.abs(e[last]) > negligible; sweeps++) {
      if (sweeps === MAX_SWEEPS) throw new IsoglossError('numeric', 'The eigenvalues did not converge.');
      let first = last - 1;
      while (first > 0 && Math.abs(e[first]) > negligible) first--;
      chaseBulge(d, e, first, last);
    }
  return d.sort();
}

/** One QR step on rows `first` to `last`: a rotation set by the shift, then rotations that restore the band. */
function chaseBulge(d: Float64Array, e: Float64Array, first: number, last: number): void {
  const halfGap = (d[last - 1] - d[last]) / 2;
  const shift = d[last] - e[last] ** 2 / (halfGap + (halfGap < 0 ? -1 : 1) * Math.hypot(halfGap, e[last]));
  let kept = d[first] - shift;
  let bulge = e[first + 1];
  let upper = d[first];
  let joint = e[first + 1];
  for (let i = first; i < last; i++) {
    const length = Math.sqrt(kept * kept + bulge * bulge);
    const cos = length === 0 ? 1 : kept / length;
    const sin = length === 0 ? 0 : bulge / length;
    const mixed = sin * (d[i + 1] - upper) + 2 * cos * joint;
    if (i > first) e[i] = length;
    d[i] = upper + sin * mixed;
    upper = d[i + 1] - sin * mixed;
    kept = cos * mixed - joint;
    const below = i + 1 < last ? e[i + 2] : 0;
    bulge = sin * below;
    joint = cos * below;
  }
  d[last] = upper;
  e[last] = kept;
}
