import { defaultContext } from '@isogloss/core';
import { createThreadExecutor } from '@isogloss/threads';
import { beforeAll, expect, test } from 'vitest';
import { clean, train } from '../dist/index.js';
import { demoPairs, languages } from './demo-corpus.js';

/** The paragraphs of the bundled pages that are translated. */
function paragraphs(from, to) {
  const pairs = demoPairs(from, to).flatMap((page) => {
    const [sources, targets] = [page.source.split('\n'), page.target.split('\n')];
    return sources.length === targets.length
      ? sources.map((source, at) => ({ source, target: targets[at] }))
      : [];
  });
  const long = pairs.filter(
    ({ source, target }) => source !== target && source.length > 50 && source.length < 200,
  );
  return [...new Map(long.map((pair) => [pair.source, pair])).values()];
}

const SPOILERS = {
  'not a translation': ({ source }, other) => ({ source, target: other.target }),
  'target cut short': ({ source, target }) => ({ source, target: target.slice(0, 0.4 * target.length) }),
  'source added to': ({ source, target }, other) => ({ source: `${source} ${other.source}`, target }),
  'sides swapped': ({ source, target }) => ({ source: target, target: source }),
  'wrong language': ({ source }, _, at) => ({
    source,
    target: `Wählen Sie den Befehl aus dem Menü und öffnen Sie ${'die nächste Seite '.repeat(at % 3)}wieder.`,
  }),
};

const sound = paragraphs(0, 700).slice(0, 600);
const lent = paragraphs(700, 900);
const reasons = Object.keys(SPOILERS);
const faultAt = (at) => (at % 12 === 0 ? reasons[(at / 12) % reasons.length] : undefined);
const memory = sound.map((pair, at) => SPOILERS[faultAt(at)]?.(pair, lent[at / 12], at) ?? pair);

async function rowsOf(pairs, options = {}) {
  const notes = [];
  const context = { ...defaultContext, note: (note) => notes.push(note) };
  return [[...(await clean(pairs, { languages, context, ...options })).rows()], notes];
}

let [rows, notes] = [[], []];
beforeAll(async () => {
  [rows, notes] = await rowsOf(memory);
}, 120_000);

test('sound units are kept, and faulty ones are rejected for their own fault', () => {
  const kept = rows.filter(({ score }, at) => faultAt(at) === undefined && score >= 0.5);
  expect(kept.length).toBeGreaterThan(0.96 * 550);
  for (const reason of reasons) {
    const own = rows.filter((_, at) => faultAt(at) === reason);
    expect(own.filter(({ score }) => score < 0.5).length, reason).toBeGreaterThanOrEqual(7);
    expect(own.filter((row) => row.reason === reason).length, reason).toBeGreaterThanOrEqual(5);
  }
  expect(notes).toEqual([
    expect.stringMatching(/^Kept \d+ of 600 units\. Rejected: .*sides swapped \(\d+\)/),
  ]);
});

test('neither the order of the units nor threads change a score', async () => {
  const executor = createThreadExecutor({ threads: 2 });
  const [reversed] = await rowsOf(memory.toReversed(), { executor }).finally(() => executor.close());
  expect(reversed.map(({ score }) => score).reverse()).toEqual(rows.map(({ score }) => score));
}, 120_000);

test('a tiny memory keeps its sound units, and is told that little was learnt', async () => {
  const [few, said] = await rowsOf([...sound.slice(0, 4), sound[0]]);
  expect(few.map(({ reason }) => reason)).toEqual(['', '', '', '', 'a repeat']);
  expect(said[0]).toMatch(/With 4 pairs to learn from/);
  expect((await rowsOf([]))[0]).toEqual([]);
});

test('a memory that is the other way round gets a note, and loses nothing for it', async () => {
  const [turned, said] = await rowsOf(sound.slice(0, 20), { languages: { source: 'es', target: 'en' } });
  expect(said.join()).toMatch(/Most sources read as en, not es/);
  expect(turned.filter(({ reason }) => /language|swapped/.test(reason))).toEqual([]);
});

test('a model helps a small memory, unless it was trained on it', async () => {
  const small = sound
    .slice(0, 80)
    .map((pair, at) => (at % 8 === 0 ? { ...pair, target: lent[at].target } : pair));
  const doubtOf = ([judged]) =>
    judged.reduce((sum, { score }, at) => sum + (at % 8 === 0 ? score : 1 - score), 0);
  const options = { languages, method: { signals: ['lexicon', 'spelling'] }, context: defaultContext };
  const model = await train(sound.slice(80), options);
  expect(doubtOf(await rowsOf(small, { model }))).toBeLessThan(doubtOf(await rowsOf(small)));
  expect((await rowsOf(small, { model: await train(small, options) }))[1][0]).toMatch(/not used/);
}, 120_000);
