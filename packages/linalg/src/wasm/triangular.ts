import type { MatrixView, Team, TriangularOptions } from '@isogloss/core';
import { zeros } from '../create.js';
import { copyView, part, transposed, viewOf } from '../view.js';
import { runProduct } from './product.js';
import { roundUp } from './workspace.js';

// Each routine halves its triangle, L = [L₁₁ 0; L₂₁ L₂₂], so that nearly all of the work is in products.

/** Triangles up to this size are done in plain loops, in double precision. */
const LEAF = 64;

interface Halves {
  readonly half: number;
  readonly l11: MatrixView;
  readonly l21: MatrixView;
  readonly l22: MatrixView;
}

/** C ← op(L) B or B op(L) */
export function multiplyLower(
  l: MatrixView,
  b: MatrixView,
  c: MatrixView,
  { transpose, side }: TriangularOptions,
  team: Team,
  alpha = 1,
): void {
  const factor = transpose ? transposed(l) : l;
  const triangle = transpose ? 'upper' : 'lower';
  if (side === 'right') runProduct({ a: b, b: factor, c, alpha, bTriangle: triangle }, team);
  else runProduct({ a: factor, b, c, alpha, aTriangle: triangle }, team);
}

/** B ← op(L)⁻¹ B or B op(L)⁻¹ */
export function solveLower(l: MatrixView, b: MatrixView, options: TriangularOptions, team: Team): void {
  const onRight = options.side === 'right';
  const slice = (view: MatrixView, from: number, to: number): MatrixView =>
    onRight ? part(view, 0, view.rows, from, to) : part(view, from, to);
  const leafSize = Math.min(LEAF, l.rows);
  const spare = viewOf(onRight ? zeros(b.rows, leafSize) : zeros(leafSize, b.columns));
  const inverse = viewOf(zeros(leafSize, leafSize));

  function solve(triangle: MatrixView, x: MatrixView): void {
    const size = triangle.rows;
    if (size <= LEAF) {
      const leafInverse = part(inverse, 0, size, 0, size);
      invertLeaf(triangle, leafInverse);
      copyView(x, slice(spare, 0, size));
      multiplyLower(leafInverse, slice(spare, 0, size), x, options, team);
      return;
    }
    const { half, l11, l21, l22 } = halve(triangle);
    const steps = [
      [l11, slice(x, 0, half)],
      [l22, slice(x, half, size)],
    ];
    if (onRight !== Boolean(options.transpose)) steps.reverse();
    const [[firstTriangle, known], [secondTriangle, rest]] = steps;
    const coupling = options.transpose ? transposed(l21) : l21;
    solve(firstTriangle, known);
    const operands = onRight ? { a: known, b: coupling } : { a: coupling, b: known };
    runProduct({ ...operands, c: rest, alpha: -1, accumulate: true }, team);
    solve(secondTriangle, rest);
  }
  solve(l, b);
}

/** A ← L, by L₂₁ = A₂₁L₁₁⁻ᵀ and L₂₂L₂₂ᵀ = A₂₂ − L₂₁L₂₁ᵀ. False if A is not positive definite. */
export function factorLower(a: MatrixView, team: Team): boolean {
  if (a.rows <= LEAF) return factorLeaf(a);
  const { l11, l21, l22 } = halve(a);
  if (!factorLower(l11, team)) return false;
  solveLower(l11, l21, { side: 'right', transpose: true }, team);
  runProduct({ a: l21, b: transposed(l21), c: l22, alpha: -1, accumulate: true, lowerOnly: true }, team);
  return factorLower(l22, team);
}

/** X ← L⁻¹, by X₂₁ = −X₂₂L₂₁X₁₁. `spare` is as large as L, and is overwritten below its diagonal. */
export function invertLower(l: MatrixView, x: MatrixView, spare: MatrixView, team: Team): void {
  if (l.rows <= LEAF) {
    invertLeaf(l, x);
    return;
  }
  const { l11, l21, l22 } = halve(l);
  const { l11: x11, l21: x21, l22: x22 } = halve(x);
  const spares = halve(spare);
  invertLower(l11, x11, spares.l11, team);
  invertLower(l22, x22, spares.l22, team);
  multiplyLower(x11, l21, spares.l21, { side: 'right' }, team);
  multiplyLower(x22, spares.l21, x21, { side: 'left' }, team, -1);
}

function halve(l: MatrixView): Halves {
  const size = l.rows;
  const half = roundUp(size / 2, LEAF);
  return {
    half,
    l11: part(l, 0, half, 0, half),
    l21: part(l, half, size, 0, half),
    l22: part(l, half, size, half, size),
  };
}

const leaf = /* @__PURE__ */ new Float64Array(LEAF * LEAF);

function factorLeaf({ values, offset, rows, rowStride }: MatrixView): boolean {
  for (let i = 0; i < rows; i++)
    for (let j = 0; j <= i; j++) {
      let rest = values[offset + i * rowStride + j];
      for (let k = 0; k < j; k++) rest -= leaf[i * LEAF + k] * leaf[j * LEAF + k];
      if (i === j && !(rest > 0)) return false;
      leaf[i * LEAF + j] = i === j ? Math.sqrt(rest) : rest / leaf[j * LEAF + j];
      values[offset + i * rowStride + j] = leaf[i * LEAF + j];
    }
  return true;
}

/** `leaf` holds the inverse's columns as rows. */
function invertLeaf({ values, offset, rows, rowStride }: MatrixView, x: MatrixView): void {
  for (let i = 0; i < rows; i++) {
    const row = offset + i * rowStride;
    for (let j = 0; j <= i; j++) {
      let rest = i === j ? 1 : 0;
      for (let k = j; k < i; k++) rest -= values[row + k] * leaf[j * LEAF + k];
      leaf[j * LEAF + i] = rest / values[row + i];
      x.values[x.offset + i * x.rowStride + j] = leaf[j * LEAF + i];
    }
  }
}
