import { defaultContext, seededRandom } from '@isogloss/core';
import { dense, SparseBuilder, selectRows, sliceRows, toRows } from '@isogloss/linalg';
import { describe, expect, test } from 'vitest';
import { buildNeighbourIndex, findNearest, pack, scoreAll, toIndexPart } from '../src/index.js';

const [DOCUMENTS, QUERIES, TOP] = [9000, 60, 5];

/** Each row is one of 50 topics plus noise, and 30 terms of which the lower are commoner. */
function collection() {
  const random = seededRandom(1);
  const topics = Array.from({ length: 50 }, () => Array.from({ length: 21 }, random.normal));
  const points = Array.from({ length: DOCUMENTS }, (_, row) =>
    topics[row % 50].map((x) => (x + 0.5 * random.normal()) / 5),
  );
  const terms = new SparseBuilder(20_000);
  for (let row = 0; row < DOCUMENTS; row++) {
    for (let term = 0; term < 30; term++)
      terms.add(Math.floor(20_000 * random.uniform() ** 3), random.normal() / 5);
    terms.endRow();
  }
  return [dense(DOCUMENTS, 21, points.flat()), terms.build()];
}

const all = collection();
const mates = Array.from({ length: QUERIES }, (_, query) => 149 * query);

function search(channels, documents, queries, penalties, cuts = [0, DOCUMENTS]) {
  const parts = cuts.slice(1).map((to, at) => {
    const vectors = documents.map((matrix) => sliceRows(matrix, cuts[at], to));
    return toIndexPart(pack(channels, vectors, penalties.slice(cuts[at], to)));
  });
  const index = buildNeighbourIndex(parts, defaultContext);
  return findNearest(index, pack(channels, queries, new Float32Array(QUERIES)), TOP, defaultContext);
}

describe.each([
  ['dense', [0]],
  ['sparse', [1]],
  ['dense and sparse', [0, 1]],
])('an index of %s channels', (_, used) => {
  const channels = used.map((c) => ({ name: `${c}`, weight: 2 + 3 * c, isDense: c === 0 }));
  const documents = used.map((c) => all[c]);
  const queries = documents.map((matrix) => selectRows(matrix, mates));
  const exact = toRows(scoreAll(channels, queries, documents, 'source'));
  const penalties = Float32Array.from({ length: DOCUMENTS }, (_, row) =>
    row % 7 === 0 ? Infinity : (row % 3) / 10,
  );
  const found = search(channels, documents, queries, penalties);
  const listOf = (query) => Array.from(found.documents.subarray(query * TOP, (query + 1) * TOP));

  test('gives true scores, ranked less the penalties, and nothing with an infinite one', () => {
    for (const [query, scores] of exact.entries()) {
      const list = listOf(query);
      expect(new Set(list).size).toBe(TOP);
      const corrected = list.map((document, rank) => {
        expect(Math.abs(found.scores[query * TOP + rank] - scores[document])).toBeLessThan(0.03);
        expect(penalties[document]).toBeLessThan(Infinity);
        return Math.fround(found.scores[query * TOP + rank] - penalties[document]);
      });
      expect(corrected).toEqual(corrected.toSorted((a, b) => b - a));
    }
  });

  test('finds the best document of all', () => {
    const hits = exact.filter((scores, query) => {
      const corrected = scores.map((score, document) => score - penalties[document]);
      return listOf(query).includes(corrected.indexOf(Math.max(...corrected)));
    });
    expect(hits.length).toBeGreaterThanOrEqual(0.9 * QUERIES);
  });

  test('is the same however the collection was cut', () => {
    expect(search(channels, documents, queries, penalties, [0, 1, 4000, DOCUMENTS])).toEqual(found);
  });
});
