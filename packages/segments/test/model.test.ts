import { bothSides, seededRandom } from '@isogloss/core';
import { describe, expect, it } from 'vitest';
import { BagOfWords } from '../src/model/bag-of-words.js';
import { readBitext } from '../src/model/bitext.js';
import { HeldOutLexicon } from '../src/model/held-out.js';
import { DISCOUNT, learnLexicon } from '../src/model/lexicon.js';
import { Links } from '../src/model/links.js';
import { ONE } from '../src/model/model1.js';
import { jobParameters, noCounts } from '../src/model/parameters.js';
import { spellingSeeds } from '../src/model/seeds.js';
import { StepModel, WORD_WEIGHT } from '../src/model/step-model.js';
import { WordsInOrder } from '../src/model/words-in-order.js';
import { bandCovering, stretchBetween } from '../src/search/band.js';
import { likeliestPath } from '../src/search/decode.js';
import { Lattice } from '../src/search/lattice.js';
import { sweep } from '../src/search/sweep.js';
import { linesAsPieces } from '../src/text/split-sentences.js';
import { joined, sentencesOf } from './made-up.js';

const point = (source, target) => ({ source, target });
const bitextOf = (document) =>
  readBitext(
    bothSides((side) => [linesAsPieces(document[side])]),
    { source: '', target: '' },
  );
const diagonal = (count) =>
  Array.from({ length: count }, (_, at) => ({
    from: point(at, at),
    to: point(at + 1, at + 1),
    probability: 1,
  }));

describe('the search', () => {
  it('gives the probabilities that a list of all paths gives', () => {
    const sentences = sentencesOf(4, { words: 8 });
    const { texts } = bitextOf(joined([...sentences.slice(0, 3), { target: sentences[3].target }]));
    const model = new StepModel(texts, jobParameters(noCounts(), 0));
    const wordsOf = (i, j, height, width) => seededRandom(1000 * i + 100 * j + 10 * height + width).normal();
    const through = new Map();
    let total = 0;
    const walk = (i, j, logWeight, taken) => {
      if (i === 3 && j === 4) {
        total += Math.exp(logWeight);
        for (const key of taken) through.set(key, (through.get(key) ?? 0) + Math.exp(logWeight));
      }
      const go = (k, l, weight) => walk(k, l, logWeight + weight, [...taken, `${i} ${j} ${k} ${l}`]);
      if (i < 3) go(i + 1, j, model.lone('source', i + 1, j, 1));
      if (j < 4) go(i, j + 1, model.lone('target', i, j + 1, 1));
      for (let k = i + 1; k <= 3; k++)
        for (let l = j + 1; l <= 4; l++)
          go(k, l, model.bead(k, l, k - i, l - j) + WORD_WEIGHT * wordsOf(k, l, k - i, l - j));
    };
    walk(0, 0, 0, []);

    let row = 0;
    const words = {
      advance(piece) {
        row = piece + 1;
      },
      logRatio: (height, column, width) => wordsOf(row, column, height, width),
    };
    const band = bandCovering([{ from: point(0, 0), to: point(3, 4) }], point(3, 4), point(0, 0));
    const { steps, logRatio } = sweep(new Lattice(), { band, model, words, sharpness: 1, least: 0.001 });
    expect(logRatio).toBeCloseTo(Math.log(total), 3);
    expect(steps).toHaveLength([...through.values()].filter((weight) => weight / total >= 0.001).length);
    for (const { from, to, probability } of steps)
      expect(probability).toBeCloseTo(
        through.get(`${from.source} ${from.target} ${to.source} ${to.target}`) / total,
        3,
      );
  });

  it('has a band whose size is linear, and whose rows all touch', () => {
    const course = [point(0, 0), point(10, 500), point(2000, 2100)];
    const rectangles = [0, 1].flatMap((at) => [...stretchBetween(course[at], course[at + 1], point(12, 12))]);
    const { from, to, starts } = bandCovering(rectangles, course[2], point(3, 3));
    expect(starts.at(-1)).toBeLessThan(30 * 4100);
    expect(from.every((first, row) => row === 0 || first < to[row - 1])).toBe(true);
  });

  it('keeps every bead over a half, though two others together would outweigh it', () => {
    const [first, second] = diagonal(2).map((bead) => ({ ...bead, probability: 0.45 }));
    const merged = { from: point(0, 0), to: point(2, 2), probability: 0.55 };
    const last = { from: point(2, 2), to: point(3, 3), probability: 0.2 };
    expect(likeliestPath([first, second, merged, last])).toEqual([merged, last]);
  });
});

describe('the words', () => {
  const bitext = bitextOf(joined(sentencesOf(60)));
  const { texts } = bitext;
  const lexicon = learnLexicon(bitext, diagonal(60), spellingSeeds(bitext));

  it('give the ratio of their formula, for a bead of several sentences', () => {
    const bare = { ...lexicon, examples: learnLexicon(bitext, [], []).examples };
    const bag = new BagOfWords(new Links(new HeldOutLexicon(bare, texts))).open(0, texts, point(3, 3));
    for (let piece = 0; piece < 12; piece++) bag.advance(piece, Math.max(0, piece - 5), piece + 5);

    const spans = { source: [10, 12], target: [9, 12] };
    const tokens = bothSides((side) => {
      const [from, to] = spans[side].map((piece) => texts[side].offsets[piece]);
      return Array.from({ length: to - from }, (_, k) => ({
        term: texts[side].terms[from + k],
        rarity: texts[side].rarities[from + k],
      }));
    });
    let expected = 0;
    for (const [side, other] of [
      ['source', 'target'],
      ['target', 'source'],
    ]) {
      for (const { term } of tokens[side]) {
        const entries = [...lexicon.counts.keys()].filter((entry) => lexicon[`${side}s`][entry] === term);
        const discounted = entries.map((entry) => Math.max(0, lexicon.counts[entry] - DISCOUNT));
        const sum = (values) => values.reduce((total, value) => total + value, 0);
        const seeds = entries.map((entry) => lexicon.seeds[side][entry]);
        const known = Math.max(lexicon.occurrences[side][term], sum(discounted)) + sum(seeds) + ONE;
        const lifts = tokens[other].map(({ term: mate, rarity }) =>
          sum(
            entries.map((entry, k) =>
              lexicon[`${other}s`][entry] === mate ? (discounted[k] + seeds[k]) * rarity : 0,
            ),
          ),
        );
        expected += Math.log(1 + (0.9 / known) * (sum(lifts) / lifts.length - sum(discounted) - sum(seeds)));
      }
    }
    expect(expected).toBeGreaterThan(5);
    expect(bag.logRatio(2, 12, 3)).toBeCloseTo(expected, 3);
  });

  it('are hardly expected in a translation for having been copied', () => {
    const own = bitextOf({
      source: 'Debian works well.\nOpen the valve slowly.',
      target: 'Debian marche bien.\nOpen the valve slowly.',
    });
    const seeds = spellingSeeds(own);
    const countOf = (start) =>
      seeds.find(({ source }) => own.vocabulary.terms[source].startsWith(start)).count;
    expect(countOf('valv')).toBeLessThan(countOf('debi') / 10);
  });

  it('count for more where they keep their places', () => {
    const [{ source, target }] = sentencesOf(1, { shared: 1, words: 12 });
    const ratioWith = (line) => {
      const own = bitextOf({ source, target: line });
      // One of the two lines is a copy, which would get weaker seeds.
      const seeds = spellingSeeds(own).map((seed) => ({ ...seed, count: 4 }));
      const links = new Links(new HeldOutLexicon(learnLexicon(own, [], seeds), own.texts));
      const words = new WordsInOrder(links).open(0, own.texts);
      words.advance(0, 0, 1);
      return words.logRatio(1, 1, 1);
    };
    expect(ratioWith(target)).toBeGreaterThan(
      ratioWith(target.slice(0, -1).split(' ').reverse().join(' ')) + 10,
    );
  });

  it('are judged without the examples around them, which then come back whole', () => {
    const held = new HeldOutLexicon(lexicon, texts);
    held.rewind(0);
    for (let row = 0; row <= 30; row++) held.leaveOut(0, row);
    const without = learnLexicon(bitext, diagonal(60).toSpliced(28, 5), []);
    expect(held.occurrences).toEqual(without.occurrences);
    for (const [entry, term] of lexicon.sources.entries())
      if (without.occurrences.source[term] === 0) expect(held.counts[entry]).toBe(0);
    held.rewind(0);
    expect([held.counts, held.linked, held.occurrences]).toEqual([
      lexicon.counts,
      lexicon.linked,
      lexicon.occurrences,
    ]);
  });
});
