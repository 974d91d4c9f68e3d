import { seededRandom } from '@isogloss/core';
import { expect, test } from 'vitest';
import { inferFusion } from '../src/index.js';

const SIZE = 150;
const CHANNELS = [{ name: 'vectors', pretrained: true }, { name: 'a' }, { name: 'b' }, { name: 'c' }];

/** Noise of one spread, in which source i scores `lead` spreads more with target i + `shift`. */
function scores(seed, lead, shift = 0) {
  const random = seededRandom(seed);
  const isMate = (at) => (Math.floor(at / SIZE) + shift) % SIZE === at % SIZE;
  const values = Float32Array.from(
    { length: SIZE ** 2 },
    (_, at) => 0.05 * (random.normal() + lead * isMate(at)),
  );
  return { kind: 'dense', rows: SIZE, columns: SIZE, values };
}

/** The share of the pretrained channel in the sum's spread. */
function shareOf(pretrained, leadOfOthers) {
  const [own, ...others] = inferFusion(
    [pretrained, ...[1, 2, 3].map((seed) => scores(seed, leadOfOthers))],
    CHANNELS,
  ).weights;
  return own / (own + Math.hypot(...others));
}

test('a pretrained channel counts for as much as it knows, however many others there are', () => {
  expect(shareOf(scores(9, 6), 0)).toBeCloseTo(0.9, 1);
  expect(shareOf(scores(9, 6), 6 / Math.sqrt(3))).toBeCloseTo(0.5, 1);
  expect(shareOf(scores(9, 0), 3)).toBeLessThan(0.05);
});

test('vectors in the wrong order count for nothing', () => {
  expect(shareOf(scores(9, 8, 1), 3)).toBe(0);
});
