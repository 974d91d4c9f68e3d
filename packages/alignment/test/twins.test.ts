import { seededRandom } from '@isogloss/core';
import { expect, test } from 'vitest';
import { pairUp } from '../src/index.js';

test('of two twins, each gets the mate that scores higher', () => {
  const [size, random] = [200, seededRandom(0)];
  const values = Float32Array.from({ length: size ** 2 }, (_, at) => {
    const [source, target] = [Math.floor(at / size), at % size];
    if (source === target) return 10;
    return source < 40 && source === (target ^ 1) ? 9 : random.normal();
  });
  const links = pairUp({ kind: 'dense', rows: size, columns: size, values }, { threshold: 0 });
  expect(links.filter(({ source, target }) => source === target)).toHaveLength(size);
});
