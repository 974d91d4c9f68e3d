import { bothSides, defaultContext, seededRandom } from '@isogloss/core';
import { sampleBatch, sampleBatches } from '@isogloss/core/testing';
import { alignWords, learnDictionary, linksOf } from '@isogloss/lexicon';
import { createTeam } from '@isogloss/threads';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linkPosteriors, NULL_PROBABILITY } from '../src/forward-backward.js';
import { symmetrize } from '../src/symmetrize.js';

const tokensOf = (source, target) => ({
  source: sampleBatch(source).tokens,
  target: sampleBatch(target).tokens,
});
const samples = (count) => {
  const batches = sampleBatches(count);
  return bothSides((side) => batches[side].tokens);
};

/** The textbook's loops. Returns t(f | e) by the key "e f". */
function plainModel1(given, generated, iterations) {
  let t = new Map();
  for (let round = 0; round < iterations; round++) {
    const [counts, totals] = [new Map(), new Map()];
    for (const [d, sentence] of generated.entries()) {
      const es = ['NULL', ...given[d].split(' ')];
      for (const f of sentence.split(' ')) {
        const sum = es.reduce((total, e) => total + (t.get(`${e} ${f}`) ?? 1), 0);
        for (const e of es) {
          const share = (t.get(`${e} ${f}`) ?? 1) / sum;
          counts.set(`${e} ${f}`, (counts.get(`${e} ${f}`) ?? 0) + share);
          totals.set(e, (totals.get(e) ?? 0) + share);
        }
      }
    }
    t = new Map([...counts].map(([key, count]) => [key, count / totals.get(key.split(' ')[0])]));
  }
  return t;
}

describe('learnDictionary', () => {
  test('equals the textbook Model 1 in both directions', () => {
    const sentence = fc
      .array(fc.constantFrom('a', 'b', 'c', 'd', '__proto__'), { minLength: 1, maxLength: 5 })
      .map((words) => words.join(' '));
    fc.assert(
      fc.property(fc.array(fc.tuple(sentence, sentence), { minLength: 1, maxLength: 6 }), (pairs) => {
        const [sources, targets] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
        const found = learnDictionary(tokensOf(sources, targets), { iterations: 3, minProbability: 0 });
        const [forward, backward] = [plainModel1(sources, targets, 3), plainModel1(targets, sources, 3)];
        expect(found.source.length).toBe([...forward.keys()].filter((key) => !key.startsWith('NULL')).length);
        for (const [entry, source] of found.source.entries()) {
          expect(found.targetGivenSource[entry]).toBeCloseTo(
            forward.get(`${source} ${found.target[entry]}`),
            5,
          );
          expect(found.sourceGivenTarget[entry]).toBeCloseTo(
            backward.get(`${found.target[entry]} ${source}`),
            5,
          );
        }
      }),
      { numRuns: 30 },
    );
  });

  test.each(['ibm1', 'hmm'])('%s lists the true translation of each word first', (method) => {
    const { source, target } = learnDictionary(samples(200), { method });
    const words = [...new Set(source)].filter((word) => word.startsWith('en'));
    expect(words).toHaveLength(60);
    for (const word of words) expect(target[source.indexOf(word)]).toBe(word.replace('en', 'fr'));
  });

  test('counts the pairs that it leaves out', () => {
    const notes = [];
    const pairs = tokensOf(['a', '', 'b c d'], ['x', 'y', 'z']);
    const found = learnDictionary(
      pairs,
      { maxLength: 2 },
      { ...defaultContext, note: (note) => notes.push(note) },
    );
    expect([found.source, found.target]).toEqual([['a'], ['x']]);
    expect(notes).toEqual([expect.stringContaining('2 of 3')]);
  });

  test('refuses what it cannot learn from', () => {
    expect(() => learnDictionary(tokensOf(['a', 'b'], ['x']))).toThrow('2 sources but 1 targets');
    expect(() => learnDictionary(tokensOf([''], ['x']))).toThrow('No pair has');
    expect(() => learnDictionary(samples(5), { iterations: 0 })).toThrow('"iterations"');
    expect(() => learnDictionary(samples(5), {}, { ...defaultContext, memory: 100 })).toThrow('memory');
  });
});

test('the HMM posteriors equal a sum over all alignments', () => {
  const random = seededRandom(1);
  const [given, length] = [3, 4];
  const emissions = new Float64Array(length * (given + 1)).map(random.uniform);
  const jumps = new Float64Array(2 * (given + 1) + 1).map(random.uniform);
  const weight = (from, to) => jumps[given + 1 + to - from];
  const move = (from, to) =>
    ((1 - NULL_PROBABILITY) * weight(from, to)) / [1, 2, 3, 4].reduce((sum, k) => sum + weight(from, k), 0);

  const [expected, expectedJumps] = [new Float64Array(emissions.length), new Float64Array(jumps.length)];
  let total = 0;
  for (let code = 0; code < 4 ** length; code++) {
    const path = Array.from({ length }, (_, j) => (code >> (2 * j)) & 3);
    const visited = [0, ...path.filter(Boolean)];
    let probability = NULL_PROBABILITY ** (length + 1 - visited.length);
    for (const [j, i] of path.entries()) probability *= emissions[j * 4 + i];
    for (const [k, from] of visited.entries()) probability *= move(from, visited[k + 1] ?? given + 1);
    for (const [j, i] of path.entries()) expected[j * 4 + i] += probability;
    for (let k = 1; k < visited.length; k++)
      expectedJumps[given + 1 + visited[k] - visited[k - 1]] += probability;
    total += probability;
  }
  const jumpCounts = new Float64Array(jumps.length);
  const posteriors = linkPosteriors({ given, emissions, jumps }, jumpCounts);
  for (const [k, value] of expected.entries()) expect(posteriors[k]).toBeCloseTo(value / total, 12);
  for (const [k, value] of expectedJumps.entries()) expect(jumpCounts[k]).toBeCloseTo(value / total, 12);
});

test.each([
  ['intersection', '0-0 1-1'],
  ['grow-diag', '0-0 1-1 1-2 2-3'],
  ['grow-diag-final-and', '0-0 1-1 1-2 2-3 5-6'],
  ['union', '0-0 1-1 1-2 2-3 4-0 5-6'],
])('%s merges two alignments', (method, expected) => {
  const links = symmetrize({ source: [0, 1, 3, -1, 0, -1], target: [0, 1, 1, -1, -1, -1, 5] }, method);
  expect(links.map((link) => link.join('-')).join(' ')).toBe(expected);
});

describe('alignWords', () => {
  test('tells repeated words apart by their order', () => {
    const pairs = samples(100);
    const links = alignWords(pairs);
    expect(links.offsets).toEqual(pairs.source.offsets);
    expect(links.source).toEqual(links.target);
  });

  test('finds a swap, and gives an empty pair no links', () => {
    const [sources, targets] = [[''], ['alone']];
    for (const noun of 'abcde') {
      for (const adjective of 'vwxyz') {
        sources.push(`le ${noun} ${adjective}`, `le ${noun}`);
        targets.push(`the ${adjective}${adjective} ${noun}${noun}`, `the ${noun}${noun}`);
      }
    }
    const links = alignWords(tokensOf(sources, targets));
    expect(linksOf(links, 0)).toEqual([]);
    expect(linksOf(links, 1).join(' ')).toBe('0,0 1,2 2,1');
  });

  test('gives the same on two threads', () => {
    const [pairs, team] = [samples(1100), createTeam({ threads: 2 })];
    const options = { method: 'hmm', iterations: 1 };
    expect(learnDictionary(pairs, options, { ...defaultContext, team })).toEqual(
      learnDictionary(pairs, options),
    );
    team.close();
  });
});
