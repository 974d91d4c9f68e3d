import type { DenseMatrix, MatrixView } from '@isogloss/core';

export function viewOf({ rows, columns, values }: DenseMatrix): MatrixView {
  return { values, offset: 0, rows, columns, rowStride: columns, columnStride: 1 };
}

export function transposed({
  values,
  offset,
  rows,
  columns,
  rowStride,
  columnStride,
}: MatrixView): MatrixView {
  return { values, offset, rows: columns, columns: rows, rowStride: columnStride, columnStride: rowStride };
}

/** Rows `top` to `bottom` − 1 of columns `left` to `right` − 1. */
export function part(
  view: MatrixView,
  top: number,
  bottom: number,
  left = 0,
  right = view.columns,
): MatrixView {
  const { values, rowStride, columnStride } = view;
  const offset = view.offset + top * rowStride + left * columnStride;
  return { values, offset, rows: bottom - top, columns: right - left, rowStride, columnStride };
}

/** Of a view whose column stride is 1. */
export function rowOf({ values, offset, columns, rowStride }: MatrixView, row: number): Float32Array {
  return values.subarray(offset + row * rowStride, offset + row * rowStride + columns);
}

/** Between views whose column strides are 1. */
export function copyView(source: MatrixView, target: MatrixView): void {
  for (let i = 0; i < source.rows; i++)
    target.values.set(rowOf(source, i), target.offset + i * target.rowStride);
}
