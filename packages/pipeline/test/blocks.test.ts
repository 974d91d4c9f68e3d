import { defaultContext, localExecutor } from '@isogloss/core';
import { train } from '@isogloss/pipeline';
import { createTeam } from '@isogloss/threads';
import { describe, expect, test } from 'vitest';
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
  const [withModel, inputs] = [[], []];
  const run = (job, input) => {
    withModel.push(input.shared !== undefined);
    inputs.push(input);
    return local.run(job, input);
  };
  return { executor: { ...local, run }, withModel, inputs };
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

describe('a job too large to meet every pair', () => {
  /** The openings of two pages and a number, so that each document has many near misses. */
  const textOf = (side, at) =>
    `${pairs[at % 640][side].slice(0, 40)} ${pairs[(7 * at + Math.floor(at / 640)) % 640][side].slice(0, 40)} ${at}`;
  const documentsOf = (side, count) => [
    { id: 'blank', text: '…' },
    ...Array.from({ length: count }, (_, at) => ({ id: String(at), text: textOf(side, at) })),
  ];
  const options = { allPaired: true, expect: 'comparable' };
  const rightIn = ({ matches }) =>
    matches.filter(({ source, target, score }) => source.id === target.id && score > 0).length;

  test('finds the mates, alike in any order, on two threads, and on workers that each get one shard', async () => {
    const [sources, targets] = [documentsOf('source', 4200), documentsOf('target', 4200)];
    const local = await model.align(sources, targets, options);
    expect(rightIn(local)).toBeGreaterThan(0.95 * 4200);

    const { executor, inputs } = watched();
    expect(await model.align(sources, targets, { ...options, executor })).toEqual(local);
    expect(inputs.every(({ documents, targets }) => documents.length <= 2048 && targets === undefined)).toBe(
      true,
    );

    const team = createTeam({ threads: 2 });
    const twin = await train(demoPairs(0, 60), { languages, context: { ...defaultContext, team } });
    const reversed = await twin.align(sources.toReversed(), targets.toReversed(), options);
    team.close();
    expect(new Set(reversed.matches.map(summary))).toEqual(new Set(local.matches.map(summary)));
  }, 120_000);

  test('finds them where the targets are far more, and the sources are held', async () => {
    const found = await model.align(documentsOf('source', 2000), documentsOf('target', 8500), options);
    expect(rightIn(found)).toBeGreaterThan(0.95 * 2000);
  }, 120_000);
});

function summary({ source, target, score }) {
  return `${source.id} ${target.id} ${score}`;
}
