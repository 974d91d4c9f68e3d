import type { MatrixView, Task, Team } from '@isogloss/core';
import { shareView, teamFor, writeShared } from '../sharing.js';
import { part, transposed } from '../view.js';
import { type Band, pack, stagingSize } from './pack.js';
import { FLOAT, positionOf, roundUp, scratch, withParity } from './workspace.js';

export type Triangle = 'lower' | 'upper';

/** C ← αAB, or C + αAB. C overlaps neither operand. */
export interface Product {
  readonly a: MatrixView;
  readonly b: MatrixView;
  readonly c: MatrixView;
  readonly alpha?: number;
  readonly accumulate?: boolean;
  /** Only this triangle of the operand is read; the rest counts as zero. */
  readonly aTriangle?: Triangle;
  readonly bTriangle?: Triangle;
  /** Only the lower triangle of C is written. */
  readonly lowerOnly?: boolean;
}

interface TiledProduct extends Product {
  readonly tileRows: number;
  readonly tileColumns: number;
}

const A_WIDTH = 3;
const B_WIDTH = 12;

/**
 * Each entry is summed in order of depth, in runs of this length. Nothing else enters its rounding: not
 * the tiling, the team or the other rows. A panel of B this deep fits the first-level cache.
 */
const DEPTH = 512;

/** Large tiles spread the cost of copying and packing over more arithmetic. */
const MAX_TILE = 768;
const MIN_TILE = 96;
const TILES_PER_THREAD = 4;

/** Further from the diagonal than any entry of a tile. */
const FAR = 1 << 20;

export function runProduct(product: Product, fullTeam: Team): void {
  const { a, b, c } = product;
  const nanoseconds = a.columns * (c.rows * c.columns * 0.05 + c.rows + c.columns);
  const team = teamFor(fullTeam, nanoseconds, a.values, b.values, c.values);
  const [tileRows, tileColumns] = tileShape(c, team.size === 1 ? 1 : TILES_PER_THREAD * team.size);
  const tiles = Math.ceil(c.rows / tileRows) * Math.ceil(c.columns / tileColumns);
  const operands = { a: shareView(a, team), b: shareView(b, team) };
  writeShared(c, team, (shared) =>
    team.map(productTask, { ...product, ...operands, c: shared, tileRows, tileColumns }, tiles),
  );
}

export const productTask: Task<TiledProduct, void> = {
  module: import.meta.url,
  name: 'productTask',
  open(product) {
    const { c, tileRows, tileColumns, aTriangle, bTriangle } = product;
    const down = Math.ceil(c.rows / tileRows);
    const across = Math.ceil(c.columns / tileColumns);
    // The deepest tiles go first, so that no thread is left with a long one at the end.
    return (block) => {
      const [row, column] = bTriangle
        ? [block % down, Math.floor(block / down)]
        : [Math.floor(block / across), block % across];
      const top = (aTriangle === 'lower' ? down - 1 - row : row) * tileRows;
      const left = (bTriangle === 'upper' ? across - 1 - column : column) * tileColumns;
      const bottom = Math.min(top + tileRows, c.rows);
      const right = Math.min(left + tileColumns, c.columns, product.lowerOnly ? bottom : c.columns);
      if (left < right) multiplyTile(product, top, bottom, left, right);
    };
  },
};

/** Near-equal tiles, at least `wanted` of them unless they would be too small. */
function tileShape({ rows, columns }: MatrixView, wanted: number): [number, number] {
  let down = Math.ceil(rows / MAX_TILE);
  let across = Math.ceil(columns / MAX_TILE);
  while (down * across < wanted && Math.max(rows / down, columns / across) > MIN_TILE) {
    if (rows / down > columns / across) down++;
    else across++;
  }
  return [roundUp(rows / down, B_WIDTH), roundUp(columns / across, B_WIDTH)];
}

function multiplyTile(product: Product, top: number, bottom: number, left: number, right: number): void {
  const { a, b, alpha = 1, aTriangle, bTriangle } = product;
  const c = part(product.c, top, bottom, left, right);
  const deepest = roundUp(Math.min(DEPTH, a.columns), 4) + 4;
  const aPanels = { start: stagingSize(MAX_TILE), width: A_WIDTH, spacing: A_WIDTH * deepest };
  const bStart = roundUp(aPanels.start + roundUp(c.rows, A_WIDTH) * deepest, 16);
  const bPanels = { start: bStart, width: B_WIDTH, spacing: B_WIDTH * deepest };
  const corner = withParity(bStart + roundUp(c.columns, B_WIDTH) * deepest, positionOf(c.values, c.offset));
  const stride = withParity(roundUp(c.columns, B_WIDTH), c.rowStride);
  const end = corner + roundUp(c.rows, A_WIDTH) * stride;
  const workspace = scratch(end);
  const { floats, kernels } = workspace;
  const cTo = product.lowerOnly ? top - left : FAR;
  const lengthOf = (row: number): number => Math.max(0, Math.min(c.columns, row + cTo + 1));

  floats.fill(0, corner, end);
  if (product.accumulate)
    for (let i = 0, at = c.offset; i < c.rows; i++, at += c.rowStride)
      floats.set(c.values.subarray(at, at + lengthOf(i)), corner + i * stride);

  const first = Math.max(aTriangle === 'upper' ? top : 0, bTriangle === 'lower' ? left : 0);
  const last = Math.min(
    a.columns,
    aTriangle === 'lower' ? bottom : a.columns,
    bTriangle === 'upper' ? right : a.columns,
  );
  for (let from = first, to = 0; from < last; from = to) {
    to = Math.min(last, roundUp(from + 1, DEPTH));
    const aBand = bandOf(aTriangle === 'upper', aTriangle === 'lower', top - from);
    const bBand = bandOf(bTriangle === 'lower', bTriangle === 'upper', left - from);
    pack(workspace, part(a, top, bottom, from, to), aBand, aPanels);
    pack(workspace, transposed(part(b, from, to, left, right)), bBand, bPanels);
    kernels.multiplyPanels(
      aPanels.start * FLOAT,
      aPanels.spacing * FLOAT,
      bPanels.start * FLOAT,
      bPanels.spacing * FLOAT,
      corner * FLOAT,
      stride * FLOAT,
      c.rows,
      c.columns,
      to - from,
      alpha,
      aBand.from,
      aBand.to,
      bBand.from,
      bBand.to,
      cTo,
    );
  }

  for (let i = 0, at = corner; i < c.rows; i++, at += stride)
    c.values.set(floats.subarray(at, at + lengthOf(i)), c.offset + i * c.rowStride);
}

function bandOf(startsAtDiagonal: boolean, endsAtDiagonal: boolean, diagonal: number): Band {
  return { from: startsAtDiagonal ? diagonal : -FAR, to: endsAtDiagonal ? diagonal : FAR };
}
