import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext, localExecutor, seededRandom } from '@isogloss/core';
import { align, alignGroups, alignSegments, alignSite, train } from '@isogloss/pipeline';
import { createThreadExecutor } from '@isogloss/threads';
import { afterAll, describe, expect, it } from 'vitest';
import { hostOf } from '../src/align/tidy/hosts.js';
import { findNearDuplicates } from '../src/align/tidy/near-duplicates.js';
import { DiskSorter } from '../src/jobs/disk-sorter.js';
import { countRight, demoPairs, documentsOf, languages } from './demo-corpus.js';

const folder = mkdtempSync(join(tmpdir(), 'isogloss-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const context = defaultContext;
const pairs = demoPairs(200, 224);
const [sources, targets] = [documentsOf(pairs, 'source'), documentsOf(pairs, 'target')];
const linksOf = (matches) => [...matches].map(({ source, target, score }) => [source.id, target.id, score]);

const model = await train(demoPairs(0, 150), {
  languages,
  context,
  method: { signals: ['spelling', 'lexicon'], hubness: true },
});

describe('a site', () => {
  const framed = (documents, side) => {
    const [menu, footer] = [demoPairs(300, 303), demoPairs(303, 305)].map((part) =>
      part.map((pair) => pair[side]).join('\n'),
    );
    return documents.map(({ id, text }) => ({ id, text: `${menu}\n${text}\n${footer}` }));
  };

  it.each([2, 12])('of %i pages aligns as if it had no menus, and keeps its text', async (pages) => {
    const clean = [sources.slice(0, pages), targets.slice(1, pages + 1)];
    const given = [framed(clean[0], 'source'), framed(clean[1], 'target')];
    const { matches, duplicates } = await alignSite(...given, { model });
    expect(linksOf(matches)).toEqual(linksOf((await model.align(...clean)).matches));
    expect(countRight(matches)).toBe(pages - 1);
    expect(given[0]).toContainEqual(matches[0].source);
    expect(duplicates).toEqual([]);
  });

  const long = pairs.reduce((a, b) => (b.source.length > a.source.length ? b : a));
  const versions = (side, numbers) =>
    numbers.map((number) => ({ id: `v${number}`, text: `${long[side]}\nRev ${number}` }));
  const others = (documents) => documents.filter(({ id }) => id !== long.id);

  it('reports near-duplicates, which do not cost a pair its probability', async () => {
    const given = [[...others(sources), ...versions('source', [101, 102, 103, 104, 105])], targets];
    const scoreIn = ({ matches }) => matches.find(({ target }) => target.id === long.id)?.score ?? 0;
    const alignment = await alignSite(...given, { model });
    expect(scoreIn(alignment)).toBeGreaterThan(0.9);
    expect(alignment.duplicates.map(({ side, id, original }) => side + id[0] + original[0])).toEqual(
      Array(4).fill('sourcevv'),
    );
    expect(alignment.unmatched.source).toHaveLength(4);
  });

  it('pairs each version with its own, and obeys a review', async () => {
    const given = [
      [...others(sources), ...versions('source', [101, 257])],
      [...others(targets), ...versions('target', [257, 101])],
    ];
    const ofVersions = ({ matches }) =>
      matches
        .filter(({ source }) => /^v\d+$/.test(source.id))
        .map(({ source, target }) => source.id + target.id)
        .sort();
    expect(ofVersions(await alignSite(...given, { model }))).toEqual(['v101v101', 'v257v257']);
    const reviewed = [{ source: 'v101', target: 'v257', decision: 'accept' }];
    expect(ofVersions(await alignSite(...given, { model, reviewed }))).toEqual(['v101v257', 'v257v101']);
  });

  it('goes by addresses only where the pairs found by their text bear them out', async () => {
    const withUrls = (documents, language, shift) =>
      documents
        .slice(0, 14)
        .map((document, at) => ({ ...document, url: `${language}/${(at + shift) % 14}.html` }));
    const signalsFor = async (shift) => {
      const alignment = await alignSite(withUrls(sources, 'en', 0), withUrls(targets, 'es', shift), {
        languages,
        context,
      });
      expect(countRight(alignment.matches)).toBe(alignment.matches.length);
      return (await alignment.model()).signals.map(({ name }) => name);
    };
    expect(await signalsFor(0)).toContain('url');
    expect(await signalsFor(5)).not.toContain('url');
  });

  it('gives sentences that name their documents', async () => {
    const segments = await alignSegments((await alignSite(sources, targets, { model })).matches, {
      languages,
      context,
    });
    expect(segments.length).toBeGreaterThan(pairs.length);
    for (const { ids, starts, source } of segments)
      expect(sources.find(({ id }) => id === ids.source).text.startsWith(source, starts.source)).toBe(true);
  });
});

describe('groups', () => {
  // The last group repeats the first under other ids, so only the grouping can tell their pages apart.
  const grouped = (documents) => [
    ...documents.map((document, at) => ({ ...document, group: `site ${at % 4}` })),
    ...documents
      .filter((_, at) => at % 4 === 0)
      .map(({ id, text }) => ({ id: `mirror/${id}`, text, group: '__proto__' })),
  ];
  const outcome = async (options, order = (documents) => documents) => {
    const found = await alignGroups(order(grouped(sources)), order(grouped(targets)), { model, ...options });
    const result = { links: linksOf(found.matches()), segments: [...found.segments()] };
    found.close();
    return result;
  };

  it('keeps within each, best first, whatever the order and the executor', async () => {
    const { links } = await outcome({});
    expect(links.filter(([source, target]) => source === target)).toHaveLength(30);
    expect(links).toEqual(links.toSorted((a, b) => b[2] - a[2]));
    const executor = createThreadExecutor({ threads: 2 });
    expect((await outcome({ executor }, (documents) => documents.toReversed())).links).toEqual(links);
    await executor.close();
  });

  it('gives the same pairs in memory, as any job does', async () => {
    const { matches, unmatched } = await align(grouped(sources), grouped(targets), { model, grouped: true });
    expect(linksOf(matches).sort()).toEqual((await outcome({})).links.sort());
    expect(unmatched).toEqual({ source: [], target: [] });
  });

  it('resumes with the same result, and sends the model once', async () => {
    const local = localExecutor({ context, plugins: [] });
    let [done, sent] = [0, 0];
    const dyingAfter = (groups) => ({
      ...local,
      async run(job, input) {
        if (done === groups) throw new Error('killed');
        const result = await local.run(job, structuredClone(input));
        done += Number(result !== null);
        sent += Number(input.shared !== undefined);
        return result;
      },
    });
    const [work, segments] = [join(folder, 'work'), { dropRepeats: true }];
    await expect(outcome({ work, segments, executor: dyingAfter(3) })).rejects.toThrow('killed');
    const resumed = await outcome({ work, segments, executor: dyingAfter(Infinity) });
    expect([done, sent]).toEqual([5, 2]);
    expect(resumed).toEqual(await outcome({ segments }));
    const texts = resumed.segments.map(({ source, target }) => source + target);
    expect(texts.length).toBeGreaterThan(pairs.length);
    expect(new Set(texts).size).toBe(texts.length);
  });

  it('does not resume with what it learnt under other settings', async () => {
    const work = join(folder, 'settings');
    const few = (documents) => documents.slice(0, 2);
    for (const allPaired of [true, false, undefined]) await outcome({ work, allPaired, segments: {} }, few);
    expect(readdirSync(work).filter((name) => name.startsWith('shared-'))).toHaveLength(2);
  });

  it('keeps an accepted pair, and refuses one that no group could list', async () => {
    const review = (target, decision) => ({ reviewed: [{ source: sources[0].id, target, decision }] });
    expect((await outcome(review(targets[4].id))).links).toContainEqual([sources[0].id, targets[4].id, 1]);
    await expect(outcome(review(targets[1].id))).rejects.toThrow('spans the groups "site 0" and "site 1"');
    await expect(outcome(review('lost'))).rejects.toThrow('no target has that id');
    expect((await outcome(review(targets[1].id, 'reject'))).links).toHaveLength(30);
  });

  it('does not take a path for a list of letters', async () => {
    await expect(alignGroups('crawl', 'crawl', { model })).rejects.toThrow('A string was given');
  });
});

it('sorts on disk through several levels of runs, and leaves no file', () => {
  const own = mkdtempSync(join(folder, 'sort-'));
  const sorter = new DiskSorter(own, { compare: (a, b) => a - b, sizeOf: () => 0, heldCharacters: 300 });
  for (const number of seededRandom(1).permutation(3500)) sorter.add(number);
  expect([...sorter.sorted()]).toEqual([...Array(3500).keys()]);
  expect(readdirSync(own)).toEqual([]);
  sorter.close();
});

it.each([
  ['https://user@WWW.Example.org:8080/a?b', 'example.org'],
  ['http://fr-ca.example.org', 'example.org'],
  ['http://en.example.org/fr/', 'example.org'],
  ['http://shop.example.org/fr/', 'shop.example.org'],
  ['example.org/fr/index.html', 'example.org'],
  ['index.html', undefined],
])('takes %s for a page of %s', (address, host) => {
  expect(hostOf(address, ['en-GB', 'fr'])).toBe(host);
});

it('finds near-duplicates in a script without spaces, and none among texts with no words', () => {
  const text =
    '吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。何でも薄暗いじめじめした所で泣いていた';
  const found = findNearDuplicates([text, '', '!', `${text}事`, text.slice(0, 20)]);
  expect(found.map((likeness) => likeness?.original)).toEqual([
    undefined,
    undefined,
    undefined,
    0,
    undefined,
  ]);
});
