import { defaultContext, localExecutor } from '@isogloss/core';
import { train } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { demoPairs, languages } from './demo-corpus.js';

const model = await train(demoPairs(0, 60), { languages, context: defaultContext });
const pairs = demoPairs(60, 700);

/** Short texts keep it quick. The first is blank. */
const textsOf = (side, count) =>
  Array.from({ length: count }, (_, at) =>
    at === 0 ? '' : `${pairs[at % pairs.length][side].slice(0, 25)} ${at}`,
  );

/** Notes for each job whether it came with the model. */
function watched() {
  const local = localExecutor({ context: defaultContext, plugins: [] });
  const withModel = [];
  const run = (job, input) => {
    withModel.push(input.shared !== undefined);
    return local.run(job, input);
  };
  return { executor: { ...local, run }, withModel };
}

test.each([
  [2100, 40],
  [40, 4200],
])('%i × %i documents in blocks equal a local run exactly, and the model is sent once', async (...counts) => {
  const [sources, targets] = [textsOf('source', counts[0]), textsOf('target', counts[1])];
  const { executor, withModel } = watched();
  const local = await model.align(sources, targets, { threshold: 0 });
  expect(local.matches.length).toBeGreaterThan(20);
  expect(await model.align(sources, targets, { threshold: 0, executor })).toEqual(local);
  expect(withModel.length).toBeGreaterThan(3);
  expect(withModel.filter(Boolean)).toHaveLength(1);
});

test('an alignment of one block stays on the caller', async () => {
  const { executor, withModel } = watched();
  const { matches } = await model.align(textsOf('source', 20), textsOf('target', 20), {
    executor,
    threshold: 0,
  });
  expect([matches.length > 0, withModel]).toEqual([true, []]);
});
