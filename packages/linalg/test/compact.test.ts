import { seededRandom } from '@isogloss/core';
import {
  ByteDots,
  createByteTable,
  dense,
  fillByteTable,
  indexRows,
  multiplyVector,
  packRows,
  quantise,
  SparseBuilder,
  SparseQuery,
} from '@isogloss/linalg';
import { expect, test } from 'vitest';

test('the lists of 150,000 rows give the highest products, and those that are asked for', () => {
  const [random, size, columns] = [seededRandom(1), 150_000, 2000];
  const builder = new SparseBuilder(columns);
  for (let row = 0; row < size; row++) {
    for (let at = 0; at < 4; at++) builder.add(500 * at + random.integer(500), 2 * random.uniform() - 0.5);
    builder.endRow();
  }
  const matrix = builder.build();
  const packed = packRows([matrix], [1], size);
  const positions = Int32Array.from({ length: size }, (_, row) => row);
  const query = new SparseQuery(
    indexRows([packed], positions, (entries) => entries, 1),
    0,
  );
  for (const row of [3, 65_536, size - 1]) {
    const vector = new Float64Array(columns);
    for (let at = 4 * row; at < 4 * row + 4; at++) vector[matrix.indices[at]] = matrix.values[at];
    const exact = multiplyVector(matrix, vector);
    const asked = [row, 7, 140_000];
    const found = { rows: new Int32Array(23), scores: new Float32Array(23), count: asked.length };
    found.rows.set(asked);
    query.setRow(packed, row);
    query.estimate(found, 4, size, 20);
    expect([found.count, new Set(found.rows).size]).toEqual([23, 23]);
    expect([...found.rows]).toEqual(expect.arrayContaining(asked));
    for (const [at, other] of found.rows.entries()) expect(found.scores[at]).toBeCloseTo(exact[other], 1);
    // Sums are ranked to a 32nd of a doubling.
    const lowest = Math.min(...found.scores.subarray(asked.length));
    expect(exact.filter((sum, other) => sum > 1.04 * lowest && !found.rows.includes(other))).toHaveLength(0);
  }
});

test.each([1, 3, 4, 1027])('adds the products with %i rows of bytes, and no more', (count) => {
  const random = seededRandom(count);
  const matrix = dense(40, 21, Array.from({ length: 40 * 21 }, random.normal));
  const vector = Float32Array.from({ length: 21 }, random.normal);
  const table = createByteTable(40, 21, 1);
  fillByteTable(table, [quantise(matrix)]);
  const dots = new ByteDots(table, 0);
  const rows = Int32Array.from({ length: count + 1 }, () => random.integer(40));
  const [sums, exact] = [new Float32Array(count + 1).fill(5), multiplyVector(matrix, vector)];
  dots.setVector(vector);
  dots.addTo(sums, rows, count);
  for (let at = 0; at < count; at++) expect(Math.abs(sums[at] - 5 - exact[rows[at]])).toBeLessThan(0.1);
  expect(sums[count]).toBe(5);
});
