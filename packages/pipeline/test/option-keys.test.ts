import { describe, expect, test } from 'vitest';
import * as isogloss from '../src/index.js';
import { demoPairs, documentsOf, languages } from './demo-corpus.js';

const pairs = demoPairs(0, 12);
const [sources, targets] = [documentsOf(pairs, 'source'), documentsOf(pairs, 'target')];
const runtime = await isogloss.openRuntime({ threads: 1 });
const model = await isogloss.train(pairs, { ...runtime, languages, seed: undefined });

/** What each function takes before its options. */
const ARGUMENTS = {
  align: [sources, targets],
  alignGroups: [sources, targets],
  alignmentReport: [await model.align(sources, targets)],
  alignSegments: [pairs],
  alignSite: [sources, targets],
  alignUnpaired: [sources, targets],
  findTopics: [pairs],
  learnLexicon: [pairs],
  learnPhrases: [pairs],
  loadClassifier: ['none'],
  loadModel: ['none'],
  loadTranslator: ['none'],
  modelFromBytes: [new Uint8Array()],
  openCluster: [],
  openRuntime: [],
  planExperiment: ['none'],
  runExperiment: ['none'],
  startWorker: [],
  summarizeDocuments: [targets, pairs],
  train: [pairs],
  trainClassifier: [pairs],
  trainTranslator: [pairs],
};

describe('an unknown option is refused', () => {
  const refusal = (owner) => ({
    code: 'usage',
    message: expect.stringContaining(`\`${owner}\` has no option "treshold". Its options are: `),
  });

  test.each(Object.entries(ARGUMENTS))('by %s', async (name, before) => {
    await expect(Reflect.get(isogloss, name)(...before, { treshold: 0 })).rejects.toMatchObject(
      refusal(name),
    );
  });

  test.each([
    ['align', [sources, targets]],
    ['search', [sources, targets]],
    ['index', [targets]],
    ['explain', [pairs]],
    ['embed', [targets, 'target']],
  ])('by model.%s, unless it is undefined', async (name, before) => {
    await expect(model[name](...before, { treshold: 0 })).rejects.toMatchObject(refusal(`model.${name}`));
    expect(await model[name](...before, { treshold: undefined })).toEqual(await model[name](...before));
  });

  test('by readGroups and withOverrides', async () => {
    const documents = isogloss.readGroups('none', { groupBy: 'host', treshold: 0 });
    await expect(documents.next()).rejects.toMatchObject(refusal('readGroups'));
    expect(() => isogloss.withOverrides(isogloss.findMethod('cca'), { selector: 'match' })).toThrow(
      'has no option "selector". Its options are: measure, select,',
    );
  });

  test('though every object inherits its name', async () => {
    await expect(isogloss.train(pairs, { languages, constructor: 1 })).rejects.toThrow('"constructor"');
  });
});

test.each(['seed', 'threads', 'memory', 'backend', 'plugins'])('%s is sent to openRuntime', async (key) => {
  await expect(isogloss.train(pairs, { languages, [key]: 1 })).rejects.toThrow(
    `no option "${key}". Give it to \`openRuntime\``,
  );
});

test("an experiment's seed is sent to its seeds", async () => {
  await expect(isogloss.planExperiment('none', { seed: 1 })).rejects.toThrow(/Its options are: .*seeds/);
});

test('a model refuses a runtime, since it keeps its own', async () => {
  await expect(model.search(sources, targets, runtime)).rejects.toThrow('no option "context"');
});

test('the options of a crawl do not reach the functions that it calls', async () => {
  const options = { ...runtime, languages, segments: {}, allPaired: true };
  const found = await isogloss.alignGroups(sources, targets, options);
  expect([...found.matches()]).toHaveLength(pairs.length);
  found.close();
});
