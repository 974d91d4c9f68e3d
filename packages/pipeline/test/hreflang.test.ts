import { expect, test } from 'vitest';
import { weighHreflang } from '../src/align/hreflang.js';

const SIZE = 20;
const rows = Array.from({ length: SIZE }, (_, row) => row);

/** By the texts, source i goes with target i, but source 0 could as well go with target 1. */
const byText = {
  candidatesOf: (source) =>
    rows.map((target) => ({
      source,
      target,
      probability: source === 0 ? (target < 2 ? 0.4 : 0) : target === source ? 0.99 : 0.0005,
    })),
};

function evidenceOf(linkOf) {
  const pool = (alternatesOf) => ({
    given: rows.map((row) => ({ web: { alternates: alternatesOf(row) } })),
    originals: Int32Array.from(rows),
  });
  return weighHreflang(byText, {
    source: pool((row) => [`en/${row}`, ...(linkOf(row) === undefined ? [] : [`fr/${linkOf(row)}`])]),
    target: pool((row) => [`fr/${row}`]),
  });
}

test('links that the texts bear out settle a doubtful pair, and less so if some of them fail', () => {
  const [sound] = evidenceOf((row) => row);
  const [faulty] = evidenceOf((row) => ({ 5: 6, 6: 5, 7: 8, 8: 7 })[row] ?? row);
  expect(sound).toMatchObject({ source: 0, target: 0 });
  expect(Math.exp(sound.logRatio)).toBeCloseTo(SIZE / 2, -0.5);
  expect(faulty.logRatio).toBeGreaterThan(0);
  expect(faulty.logRatio).toBeLessThan(sound.logRatio - 1);
});

test.each([
  ['lead to other pages', (row) => (row + 1) % SIZE],
  ['all lead to one page', () => 0],
  ['are too few to show anything', (row) => (row < 2 ? row : undefined)],
])('links that %s count for nothing', (_, linkOf) => {
  expect(evidenceOf(linkOf)).toEqual([]);
});
