import { expect, test } from 'vitest';
import { defineMeasure, definePlugin, z } from '../src/index.js';
import { checkPlugin, sampleMatrix } from '../src/testing/index.js';

const plugin = (kind, instance, more = {}) =>
  definePlugin(kind, { name: 'mine', create: () => instance, ...more });
const split = (text) => text.normalize().match(/\S+/g) ?? [];
const ones = (matrix) => ({ ...matrix, values: matrix.values.map(() => 1) });

/** A weighting with one column, which holds what `weight` gives for each document that has words. */
function weighting({ weight = () => 1, restored = weight }) {
  const vectorizer = (weigh) => {
    const transform = ({ documents }) =>
      sampleMatrix(documents.map(({ text }) => [text ? weigh(documents) : 0]));
    return { terms: ['any'], columns: 1, count: transform, transform, save: () => ({}) };
  };
  return { fit: () => vectorizer(weight), restore: () => vectorizer(restored) };
}

function greedy({ rows, columns, offsets, indices, values }, k) {
  const taken = new Int32Array(columns);
  const table = Array.from({ length: rows }, (_, row) => {
    const chosen = new Array(columns).fill(0);
    for (let at = offsets[row], room = k; at < offsets[row + 1] && room > 0; at++) {
      if (values[at] <= 0 || taken[indices[at]] === k) continue;
      chosen[indices[at]] = values[at];
      taken[indices[at]]++;
      room--;
    }
    return chosen;
  });
  return sampleMatrix(table);
}

test.each([
  ['measure', { score: ({ n11, n10, n01 }) => n11 / (n11 + n10 + n01) }],
  ['tokenizer', { tokenize: split }],
  ['weighting', weighting({})],
])('the kit accepts a sound %s', (kind, instance) => checkPlugin(plugin(kind, instance)));

let calls = 0;
test.each([
  ['measure', 'must have `score` or `open`', {}],
  ['measure', 'is Infinity for {"n11":1,"n10":0', { score: ({ n11, n10 }) => n11 / n10 }],
  ['measure', 'the counts alone', { score: () => calls++ }],
  ['measure', 'must ascend', { open: () => () => ({ indices: [1, 0], scores: [1, 1] }) }],
  ['measure', 'read before it', { open: () => () => ({ indices: [0], scores: [calls++] }) }],
  ['tokenizer', 'an empty text', { tokenize: (text) => text.split(' ') }],
  ['tokenizer', 'composed and decomposed', { tokenize: (text) => text.match(/\S+/g) ?? [] }],
  ['tokenizer', '`scan`', { tokenize: split, scan: () => {} }],
  ['weighting', 'length 1', weighting({ weight: () => 2 })],
  ['weighting', 'rest of its batch', weighting({ weight: ({ length }) => Math.sign(length - 3) })],
  ['weighting', '`restore`', weighting({ restored: () => -1 })],
  ['selector', 'must be 1', { select: (scores) => scores.best(1) }],
  ['selector', 'its diagonal', { select: (scores) => ones(scores.best(1)) }],
  [
    'matcher',
    'positive entries',
    { match: (weights) => ({ ...greedy(weights, 1), values: greedy(weights, 1).values.map((v) => -v) }) },
  ],
  ['matcher', 'more than k', { match: (weights, k) => greedy(weights, k + 1) }],
  ['matcher', 'greatest total', { match: greedy }],
])('the kit rejects a %s: %s', async (kind, rule, instance) => {
  const checked = checkPlugin(plugin(kind, instance));
  await expect(checked).rejects.toThrow(`The ${kind} "mine" does not conform`);
  await expect(checked).rejects.toThrow(rule);
});

test('the kit holds the rules that all kinds share', async () => {
  const measure = { score: () => 1 };
  await expect(checkPlugin(defineMeasure({ name: 'My Measure', ...measure }))).rejects.toThrow('lower-case');
  await expect(checkPlugin(plugin('measure', measure, { options: { name: z.string() } }))).rejects.toThrow(
    '"name"',
  );
  const lenient = { ...plugin('measure', measure), options: z.object({}) };
  await expect(checkPlugin(lenient)).rejects.toThrow('unknown options');
});
