import { defaultContext, serialTeam } from '@isogloss/core';
import { indexToBytes, modelFromBytes, train } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { demoPairs, documentsOf, languages } from './demo-corpus.js';

/** Runs every block as a worker would: on a copy of the input, and with a copy of its output. */
function teamOfCopies() {
  const tasks = new Set();
  const map = (task, input, blocks, options) => {
    tasks.add(task.name);
    const isCoarse = ['fitTask', 'embedTask', 'channelTask'].includes(task.name);
    const copy = isCoarse ? structuredClone : (value) => value;
    return copy(serialTeam.map(task, copy(input), blocks, options));
  };
  return { tasks, context: { ...defaultContext, team: { size: 3, map } } };
}

const pairs = demoPairs(0, 1700);
// Callers' documents may have fields that cannot be sent to a thread.
const [sources, targets] = ['source', 'target'].map((side) =>
  documentsOf(pairs, side).map((document) => ({ ...document, open() {} })),
);
const model = await train(pairs.slice(0, 1000), { languages, context: defaultContext });

test('signals that are fitted on other threads make the same model, with the same notes', async () => {
  const { tasks, context } = teamOfCopies();
  const other = await train(pairs.slice(0, 1000), { languages, context });
  expect(tasks).toContain('fitTask');
  expect(Buffer.compare(await other.toBytes(), await model.toBytes())).toBe(0);

  const notes = [];
  const dictionary = { source: ['hund'], target: ['chien'] };
  await train(pairs.slice(0, 1000), {
    languages,
    method: { signals: ['spelling', 'dictionary'] },
    dictionary,
    context: { ...context, note: (note) => notes.push(note) },
  });
  expect(notes.join()).toContain('The dictionary covers 0%');
});

test('documents that are embedded in parts get the same vectors and scores, model after model', async () => {
  const { tasks, context } = teamOfCopies();
  const compact = await train(pairs.slice(0, 100), { languages, method: 'compact', context: defaultContext });
  for (const whole of [model, compact]) {
    const split = await modelFromBytes(await whole.toBytes(), { context });
    const [index, expected] = [await split.index(targets), await whole.index(targets)];
    expect(Buffer.compare(await indexToBytes(index), await indexToBytes(expected))).toBe(0);
    expect(await split.search(sources, index)).toEqual(await whole.search(sources, expected));
  }
  expect([...tasks]).toEqual(expect.arrayContaining(['embedTask', 'channelTask']));
});

test('signals that would not fit in memory are refused before any is fitted', async () => {
  const method = { signals: ['spelling', 'lexicon'] };
  const context = { ...defaultContext, memory: 2 ** 20 };
  await expect(train(pairs, { languages, method, context })).rejects.toMatchObject({
    code: 'limit',
    message: expect.stringMatching(/Training on [\d,]+ words would take/),
  });
});
