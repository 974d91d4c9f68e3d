import type { MatrixView } from '@isogloss/core';
import { transposed } from '../view.js';
import { FLOAT, positionOf, roundUp, type Workspace, withParity } from './workspace.js';

/** Entry (i, j) may be other than zero only where `from` ≤ j − i ≤ `to`. */
export interface Band {
  readonly from: number;
  readonly to: number;
}

/** Where in a workspace an operand's panels go. */
export interface Panels {
  readonly start: number;
  /** Lines in a panel. */
  readonly width: number;
  /** Floats from one panel to the next. */
  readonly spacing: number;
}

/** Source rows that are staged at a time: few enough to stay in cache, and whole panels of either width. */
const STRIP = 24;

/** Kernels read whole panels and vectors, and so a little past the last line. */
const MARGIN = 12;

/** The floats at the start of a workspace that `pack` uses, for source rows up to this long. */
export function stagingSize(longestRow: number): number {
  return roundUp((STRIP + MARGIN) * (longestRow + MARGIN + 2), 16);
}

/** Copies a view's rows into panels, with zeros outside the band. */
export function pack(workspace: Workspace, lines: MatrixView, band: Band, panels: Panels): void {
  const { start, width, spacing } = panels;
  const { packAlong, packAcross } = workspace.kernels;
  const along = lines.columnStride === 1;
  const source = along ? lines : transposed(lines);
  const sourceBand = along ? band : { from: -band.to, to: -band.from };
  const stride = withParity(source.columns + MARGIN, source.rowStride);
  // STRIP is even, so every strip starts with the same parity.
  const staging = withParity(0, positionOf(source.values, source.offset));
  for (let top = 0; top < source.rows; top += STRIP) {
    const count = Math.min(STRIP, source.rows - top);
    // What is left in the margins could be denormal, which would slow the arithmetic.
    if (top === 0 || count < STRIP)
      workspace.floats.fill(0, 0, staging + (roundUp(count, MARGIN) + 1) * stride);
    for (let row = 0; row < count; row++)
      stageRow(workspace.floats, staging + row * stride, source, top + row, sourceBand);
    const target = start + (along ? (top / width) * spacing : top * width);
    const [lineCount, depth] = along ? [count, source.columns] : [source.columns, count];
    const kernel = along ? packAlong : packAcross;
    kernel(staging * FLOAT, stride * FLOAT, lineCount, depth, target * FLOAT, width, spacing * FLOAT);
  }
}

function stageRow(floats: Float32Array, target: number, source: MatrixView, row: number, band: Band): void {
  const { values, columns } = source;
  const start = source.offset + row * source.rowStride;
  const from = Math.min(columns, Math.max(0, row + band.from));
  const to = Math.max(from, Math.min(columns, row + band.to + 1));
  if (from > 0) floats.fill(0, target, target + from);
  if (from < to) floats.set(values.subarray(start + from, start + to), target + from);
  if (to < columns) floats.fill(0, target + to, target + columns);
}
