import { defaultContext, defineMeasure } from '@isogloss/core';
import {
  align,
  clean,
  findMethod,
  learnLexicon,
  standardRegistry,
  train,
  withOverrides,
} from '@isogloss/pipeline';
import * as browser from '@isogloss/pipeline/browser';
import { describe, expect, test } from 'vitest';
import { countRight, demoPairs, demoSection, documentsOf, languages } from './demo-corpus.js';

const options = { languages, context: defaultContext };
const QUICK = { signals: ['spelling', 'lexicon'], hubness: true };
const model = await train(demoPairs(0, 200), { ...options, method: QUICK });

/** The first `mates` pairs are whole, and of the others each side gets half. */
function pool(pairs, mates) {
  const own = (parity) => pairs.filter((_, at) => at < mates || at % 2 === parity);
  return [documentsOf(own(0), 'source'), documentsOf(own(1), 'target')];
}

/** Comparable texts, as the paper makes them: the first half of a page, and the second half of its translation. */
function halves(pairs) {
  const half = (text, which) => {
    const words = text.split(/\s+/);
    return (which === 0 ? words.slice(0, words.length / 2) : words.slice(words.length / 2)).join(' ');
  };
  return pairs.map(({ id, source, target }) => ({ id, source: half(source, 0), target: half(target, 1) }));
}

async function withNotes(sides, more = {}) {
  const notes = [];
  const result = await align(...sides, {
    languages,
    ...more,
    context: { ...defaultContext, note: (note) => notes.push(note) },
  });
  return { ...result, notes: notes.join('\n') };
}

const expectedRight = (matches) => matches.reduce((sum, { score }) => sum + score, 0);

describe('sentences as evidence', () => {
  test('a few pages without mates get no sure pair, although some stand out', async () => {
    const jobs = Array.from({ length: 12 }, (_, job) => pool(demoPairs(300 + 8 * job, 308 + 8 * job), 0));
    const guesses = async (expect) =>
      (await Promise.all(jobs.map((sides) => align(...sides, { ...options, threshold: 0, expect })))).flatMap(
        ({ matches }) => matches,
      );
    const judged = await guesses(undefined);
    expect(judged).toHaveLength(48);
    expect(judged.filter(({ score }) => score >= 0.9)).toEqual([]);
    expect(judged.filter(({ score }) => score >= 0.5).length).toBeLessThanOrEqual(1);
    expect(expectedRight(await guesses('comparable'))).toBeGreaterThan(1.5 * expectedRight(judged));
  });

  test('one page and its translation are a pair, which nothing else could show', async () => {
    const sides = pool(demoPairs(401, 402), 1);
    expect((await align(...sides, options)).matches[0].score).toBeGreaterThan(0.9);
    expect(
      (await align(...sides, { ...options, expect: 'comparable', threshold: 0 })).matches[0].score,
    ).toBeLessThan(0.6);
  });

  test('a runner-up whose sentences line up too gets a warning of twins', async () => {
    const pairs = demoPairs(400, 430);
    const long = pairs.toSorted((a, b) => b.target.length - a.target.length)[0];
    const [sources, targets] = pool(
      pairs.filter((pair) => pair !== long),
      20,
    );
    const other = long.target.replace(/\p{L}{6,}/gu, '$&s');
    const sides = [
      [...sources, { id: 'long', text: long.source }],
      [...targets, { id: 'long', text: long.target }, { id: 'twin', text: other }],
    ];
    expect((await withNotes(sides, options)).notes).toMatch(/its mate's twin/);
  });

  test('pages from one template are no sure pair where none has a mate', async () => {
    const sides = pool(demoPairs(200, 1000), 0);
    const { matches } = await align(...sides, { model, threshold: 0 });
    expect(matches[0].score).toBeLessThan(0.9);
    expect((await withNotes(pool(demoPairs(200, 1000), 100), { model })).notes).toMatch(/its mate's twin/);
  });

  test('translated pages on one subject are sure pairs, although few stand out and some are twins', async () => {
    const pairs = demoSection('swriter/guide/');
    const sides = [documentsOf(pairs.slice(1, 31), 'source'), documentsOf(pairs.slice(0, 30), 'target')];
    const { matches } = await align(...sides, { ...options, threshold: 0.9 });
    expect(countRight(matches)).toBe(matches.length);
    expect(matches.length).toBeGreaterThan(25);
  });

  test('the notes tell the kind, the share with mates and the unmatched', async () => {
    const { matches, conclusion, notes } = await withNotes(pool(demoPairs(500, 560), 20));
    expect([countRight(matches), conclusion.kind]).toEqual([matches.length, 'translations']);
    expect(matches.length).toBeGreaterThanOrEqual(19);
    expect(conclusion.matedShare).toBeCloseTo(0.5, 1);
    expect(notes).toMatch(/translations.*About \d\d% .*Unmatched: 2\d in en and 2\d in es/);
  });

  test('a job in which some pairs line up and most do not is not called comparable', async () => {
    const pairs = [...demoPairs(480, 494), ...halves(demoPairs(500, 700))];
    const { conclusion, notes } = await withNotes(pool(pairs, pairs.length), { model });
    expect(conclusion.kind).toBe('unknown');
    expect(notes).not.toMatch(/line up/);
  });

  test('comparable texts lose nothing by it', async () => {
    const sides = pool(halves(demoPairs(500, 600)), 100);
    const { matches, conclusion } = await align(...sides, { ...options, method: QUICK });
    expect(conclusion.kind).toBe('comparable');
    expect(matches).toEqual(
      (await align(...sides, { ...options, method: QUICK, expect: 'comparable' })).matches,
    );
    expect(countRight(matches)).toBeGreaterThan(10);
  });
});

describe('hard pools', () => {
  const pairs = halves(demoPairs(600, 1000));

  test.each([0, 100, 200])(
    'with no model, the scores add up to the right pairs (%i of 200 have mates)',
    async (mates) => {
      const { matches } = await align(...pool(pairs.slice(0, 400 - mates), mates), {
        ...options,
        method: QUICK,
        threshold: 0,
      });
      expect(matches.length).toBeGreaterThan(150);
      expect(Math.abs(expectedRight(matches) - countRight(matches))).toBeLessThan(
        Math.max(25, 0.5 * countRight(matches)),
      );
    },
  );

  test('with no model, a few comparable pairs among many texts are never sure, and get a warning', async () => {
    const { matches, notes } = await withNotes(pool(pairs.slice(0, 340), 60), {
      method: QUICK,
      expect: 'comparable',
    });
    expect(matches[0].score).toBeLessThan(0.95);
    expect(notes).toMatch(/by chance/);
  });

  test('a model of other texts is noted, and lends the job none of its confidence', async () => {
    const disguise = (text) => text.replace(/\p{L}+/gu, (word) => `${word}qz`);
    const foreign = demoPairs(600, 640).map(({ id, source, target }) => ({
      id,
      source: disguise(source),
      target: disguise(target),
    }));
    const { matches, conclusion, notes } = await withNotes(pool(foreign, 0), { model });
    expect([matches.length, conclusion.modelFits]).toEqual([0, false]);
    expect(notes).toMatch(/does not fit/);
    expect((await align(...pool(demoPairs(600, 640), 0), { model })).conclusion.modelFits).toBe(true);
  });
});

describe('copies', () => {
  const [sources, targets] = pool(demoPairs(700, 710), 10);
  const copies = (document, count) =>
    Array.from({ length: count }, (_, at) => ({ ...document, id: `copy ${at}` }));

  test.each([2, 20])('%i copies of one pair, and nothing else, are paired', async (count) => {
    const { matches } = await align(copies(sources[0], count), copies(targets[0], count), options);
    expect(matches).toHaveLength(count);
  });

  test.each([
    [1, 2],
    [300, 300],
    [300, 40],
  ])('%i and %i of one page get their pairs', async (left, right) => {
    for (const choice of [options, { model }]) {
      const sides = [
        [...sources.slice(1), ...copies(sources[0], left)],
        [...targets.slice(1), ...copies(targets[0], right)],
      ];
      const { matches } = await align(...sides, choice);
      expect(matches).toHaveLength(9 + Math.min(left, right));
      expect(
        matches.filter(({ source, target }) => source.id.startsWith('copy') !== target.id.startsWith('copy')),
      ).toEqual([]);
    }
  });
});

test.each([options, { model }])(
  'with allPaired, the smaller side is wholly paired, blanks too',
  async (choice) => {
    const { matches } = await align(['', 'Pump', '…'], ['Bomba', '', 'ᐁᐂ', '?'], {
      ...choice,
      allPaired: true,
    });
    expect(matches).toHaveLength(3);
  },
);

test.each(['hungarian', 'lp'])('the matcher %s finds the pairs that flow does', async (matcher) => {
  const sides = pool(demoPairs(700, 712), 8);
  expect((await align(...sides, { model, matcher })).matches).toEqual(
    (await align(...sides, { model })).matches,
  );
});

test("a user's measure drives the lexicon", async () => {
  const accuracyBy = async (score) => {
    const registry = standardRegistry.with([defineMeasure({ name: 'mine', score })]);
    const method = withOverrides({ ...findMethod(), signals: ['lexicon'] }, { measure: 'mine' });
    return (
      await (await train(demoPairs(0, 150), { ...options, registry, method })).evaluate(demoPairs(200, 260))
    ).source.accuracy;
  };
  const dice = ({ n11, n10, n01 }) => (2 * n11) / (2 * n11 + n10 + n01);
  expect(await accuracyBy(dice)).toBeGreaterThan(0.1 + (await accuracyBy((counts) => 1.01 - dice(counts))));
});

describe('a signal', () => {
  const pairs = demoPairs(0, 100);

  test.each([
    ['align', (more) => align(...pool(pairs, 100), { languages, ...more })],
    ['train', (more) => train(pairs, { languages, ...more })],
    ['clean', (more) => clean(pairs, { languages, ...more })],
    ['learnLexicon', (more) => learnLexicon(pairs, { languages, ...more })],
  ])('stops %s under way', async (_, call) => {
    const controller = new AbortController();
    const context = { ...defaultContext, progress: () => controller.abort(new Error('enough')) };
    await expect(call({ context, signal: controller.signal })).rejects.toThrow('enough');
  });

  test('from a timer is seen', async () => {
    await expect(align(...pool(pairs, 100), { ...options, signal: AbortSignal.timeout(20) })).rejects.toThrow(
      /timeout/,
    );
  });

  test('does not outlive its call', async () => {
    const controller = new AbortController();
    const trained = await train(pairs.slice(0, 20), { ...options, method: QUICK, signal: controller.signal });
    controller.abort();
    expect((await trained.align(...pool(pairs.slice(20, 25), 5))).matches).toHaveLength(5);
  });
});

test("the browser's entry goes from documents to sentences", async () => {
  const { matches } = await browser.align(...pool(demoPairs(700, 704), 4), { languages });
  expect((await browser.alignSegments(matches, { languages })).length).toBeGreaterThan(8);
});
