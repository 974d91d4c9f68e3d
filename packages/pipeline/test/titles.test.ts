import { defaultContext as context } from '@isogloss/core';
import { indexFromBytes, indexToBytes, train } from '@isogloss/pipeline';
import { expect, test } from 'vitest';
import { demoPairs, documentsOf, languages } from './demo-corpus.js';

const held = demoPairs(300, 420);
const pairs = held.map((pair) => ({ ...pair, source: pair.source.split('\n')[0] }));
const [queries, pages] = [documentsOf(pairs, 'source'), documentsOf(pairs, 'target')];
const withoutTitle = ({ id, text }) => ({ id, text: text.replaceAll('\n', ' ') });
const countRight = (results) => results.filter(({ id, hits }) => hits[0]?.id === id).length;
const method = { signals: ['spelling', 'lexicon', 'latent'], hubness: true };
const model = await train(demoPairs(0, 300), { languages, method, context });
const found = await model.search(queries, pages);

test('a title finds its page more often for standing on a line of its own', async () => {
  expect(countRight(found)).toBeGreaterThan(countRight(await model.search(queries, pages.map(withoutTitle))));
});

test('titles play no part for a query of several lines', async () => {
  const documents = documentsOf(held, 'source').filter(({ text }) => text.includes('\n'));
  expect(await model.search(documents, pages)).toEqual(
    await model.search(documents, pages.map(withoutTitle)),
  );
});

test('blank lines and CRLF leave a title as it is', async () => {
  const saved = pages.map(({ id, text }) => ({ id, text: `\r\n${text.replaceAll('\n', '\r\n\r\n')}\r\n` }));
  const scores = (results) => results.map(({ hits }) => hits.map(({ score }) => expect.closeTo(score, 4)));
  const again = await model.search(
    queries.map(({ text }) => `${text}\r\n`),
    saved,
  );
  expect(again.map(({ hits }) => hits.map(({ score }) => score))).toEqual(scores(found));
});

test('an index built in parts equals its collection, and the best few are the head of the whole ranking', async () => {
  const index = await model.index(pages.slice(50), { addTo: await model.index(pages.slice(0, 50)) });
  expect(await model.search(queries, await indexFromBytes(await indexToBytes(index)))).toEqual(found);
  const all = await model.search(queries, index, { top: pages.length });
  expect(all.map(({ hits }, q) => hits.slice(0, found[q].hits.length))).toEqual(
    found.map(({ hits }) => hits),
  );
});

test('score, explain and ranks agree with search', async () => {
  const all = await model.search(queries, pages, { top: pages.length });
  const [scores, explanations, ranks] = [
    await model.score(pairs),
    await model.explain(pairs),
    await model.ranks(pairs),
  ];
  const places = all.map(({ id, hits }) => hits.findIndex((hit) => hit.id === id));
  expect(places.filter((place) => place >= 0).length).toBeGreaterThan(0.9 * pairs.length);
  for (const [p, place] of places.entries()) {
    if (place < 0) continue;
    const { hits } = all[p];
    expect(scores[p]).toBeCloseTo(hits[place].score, 3);
    expect(explanations[p].score).toBeCloseTo(hits[place].score, 3);
    // A page that nothing links to the query has a rank, and is no hit.
    expect(ranks.source[p]).toBeGreaterThanOrEqual(place + 1);
    if (hits.length === pages.length) expect(ranks.source[p]).toBe(place + 1);
  }
  expect(explanations.some(({ parts }) => parts.some(({ name }) => name === 'title'))).toBe(true);
});

test('a search in two stages finds titles too', async () => {
  const collection = [
    ...Array.from({ length: 4100 }, (_, at) => ({ id: `${at}`, text: `zq${at}\nzq` })),
    ...pages,
  ];
  const index = await model.index(collection);
  const results = await model.search(queries, index, { top: 1 });
  expect(results).toEqual(await model.search(queries, collection, { top: 1 }));
  expect(countRight(results)).toBe(countRight(await model.search(queries, index, { top: 1, exact: true })));
});
