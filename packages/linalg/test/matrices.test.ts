import type { Matrix } from '@isogloss/core';
import * as linalg from '@isogloss/linalg';
import { describe, expect, it } from 'vitest';
import { distance, plainGram, randomDense } from './support.js';

const { fromRows, toRows, toSparse } = linalg;
const ROWS = [
  [3, 0, 4],
  [0, 0, 0],
  [1, -2, 0],
];

describe.each([
  ['dense', (rows: number[][]): Matrix => fromRows(rows)],
  ['sparse', (rows: number[][]): Matrix => toSparse(fromRows(rows))],
])('a %s matrix', (kind, make) => {
  const m = make(ROWS);

  it.each([
    [
      'transpose',
      () => linalg.transpose(m),
      [
        [3, 0, 1],
        [0, 0, -2],
        [4, 0, 0],
      ],
    ],
    ['selectRows', () => linalg.selectRows(m, [2, 0, 2]), [ROWS[2], ROWS[0], ROWS[2]]],
    ['sliceRows', () => linalg.sliceRows(m, 1, 9), ROWS.slice(1)],
    [
      'selectColumns',
      () => linalg.selectColumns(m, [2, 0]),
      [
        [4, 3],
        [0, 0],
        [0, 1],
      ],
    ],
    ['sliceColumns', () => linalg.sliceColumns(m, 1, 2), [[0], [0], [-2]]],
    ['stackRows', () => linalg.stackRows([m, make([[5, 0, 6]])]), [...ROWS, [5, 0, 6]]],
    [
      'stackColumns',
      () => linalg.stackColumns([m, make([[7], [8], [0]])]),
      [
        [3, 0, 4, 7],
        [0, 0, 0, 8],
        [1, -2, 0, 0],
      ],
    ],
    [
      'scale',
      () => linalg.scale(m, 2),
      [
        [6, 0, 8],
        [0, 0, 0],
        [2, -4, 0],
      ],
    ],
    [
      'scaleRows',
      () => linalg.scaleRows(m, [1, 2, 3]),
      [
        [3, 0, 4],
        [0, 0, 0],
        [3, -6, 0],
      ],
    ],
    [
      'scaleColumns',
      () => linalg.scaleColumns(m, [1, 2, 3]),
      [
        [3, 0, 12],
        [0, 0, 0],
        [1, -4, 0],
      ],
    ],
    [
      'normalizeRows',
      () => linalg.normalizeRows(linalg.sliceRows(m, 0, 2)),
      [
        [0.6, 0, 0.8],
        [0, 0, 0],
      ],
    ],
    [
      'add',
      () => linalg.add(m, linalg.transpose(m), 2, -1),
      [
        [3, 0, 7],
        [0, 0, 2],
        [-2, -4, 0],
      ],
    ],
    [
      'addDiagonal',
      () => linalg.addDiagonal(m, 1),
      [
        [4, 0, 4],
        [0, 1, 0],
        [1, -2, 1],
      ],
    ],
  ])('keeps its kind, and its entries, through %s', (_, run, expected) => {
    const result = run();
    expect(result.kind).toBe(kind);
    expect(distance(result, fromRows(expected))).toBeLessThan(1e-7);
    expect(toRows(m)).toEqual(ROWS);
  });

  it('gives its vectors', () => {
    expect([...linalg.multiplyVector(m, [1, 2, 3])]).toEqual([15, 0, -3]);
    expect([...linalg.transposeMultiplyVector(m, [1, 2, 3])]).toEqual([6, -6, 4]);
    expect([...linalg.rowNorms(m)]).toEqual([5, 0, Math.sqrt(5)]);
    expect([...linalg.columnMeans(m)]).toEqual([4 / 3, -2 / 3, 4 / 3]);
    expect([...linalg.diagonal(m)]).toEqual([3, 0, 0]);
    expect([...linalg.rowDots(m, m, [0, 2, 0, 1], [0, 0, 2, 2])]).toEqual([25, 3, 3, 0]);
  });

  it('goes to ml-matrix and back', () => {
    expect(toRows(fromRows(linalg.toMlMatrix(m)))).toEqual(ROWS);
  });

  it('names the shapes or the index that do not fit', () => {
    expect(() => linalg.multiply(m, make([[1, 2]]))).toThrow('3 × 3 and 1 × 2');
    expect(() => linalg.stackRows([m, make([[1, 2]])])).toThrow('equal numbers of columns');
    expect(() => linalg.selectRows(m, [3])).toThrow('no row 3');
    expect(() => linalg.rowDots(m, m, [0], [-1])).toThrow('no row -1');
    expect(() => linalg.scaleRows(m, [1])).toThrow('needs 3 numbers');
  });
});

it('builds sparse rows from entries in any order, summing repeats', () => {
  const builder = new linalg.SparseBuilder(600);
  for (const [column, value] of [
    [5, 1],
    [2, 2],
    [5, 3],
  ])
    builder.add(column, value);
  builder.endRow();
  builder.endRow();
  for (let column = 599; column >= 0; column--) builder.add(column, column);
  builder.endRow();
  const { offsets, indices, values } = builder.build();
  const all = Array.from({ length: 600 }, (_, column) => column);
  expect([[...offsets], [...indices], [...values]]).toEqual([
    [0, 2, 2, 602],
    [2, 5, ...all],
    [2, 4, ...all],
  ]);
  expect(() => builder.add(600, 1)).toThrow('no column 600');
});

it('keeps the largest magnitudes of each row, and the earlier of equals', () => {
  const m = toSparse(
    fromRows([
      [1, -3, 1, 2, 1],
      [0, 0, 5, 0, 0],
    ]),
  );
  expect(toRows(linalg.keepLargest(m, 3))).toEqual([
    [1, -3, 0, 2, 0],
    [0, 0, 5, 0, 0],
  ]);
  expect(linalg.keepLargest(m, 0).values).toHaveLength(0);
});

it('centres a Gram matrix as centring the points would', () => {
  const points = randomDense(9, 4);
  const centred = linalg.subtractOuter(points, new Array(9).fill(1), linalg.columnMeans(points));
  expect(distance(linalg.centreGram(plainGram(points)), plainGram(centred))).toBeLessThan(1e-6);
});

it('refuses ragged rows, a singular triangle and a matrix too large to index', () => {
  expect(() => fromRows([[1, 2], [3]])).toThrow('Row 1 needs 2 numbers');
  expect(() => linalg.solveTriangular(linalg.zeros(2, 2), linalg.identity(2))).toThrow('zero in row 0');
  expect(() => linalg.zeros(50_000, 50_000)).toThrow(expect.objectContaining({ code: 'limit' }));
});
