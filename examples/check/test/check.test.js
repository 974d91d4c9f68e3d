import { checkPlugin } from '@isogloss/core/testing';
import { expect, test } from 'vitest';
import { trademarks, width } from '../src/index.js';

const languages = { source: 'en', target: 'fr' };

test.each([trademarks, width])('$name conforms', (plugin) => checkPlugin(plugin));

test('each finds its fault', () => {
  const pair = { source: 'Acme™', target: 'La marque Acme' };
  expect(trademarks.create().suspect(pair, languages)).toBe(true);
  expect([10, 20].map((most) => width.create({ most }).suspect(pair, languages))).toEqual([0.8, 0]);
});
