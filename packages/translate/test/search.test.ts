import { bothSides, defaultContext, seededRandom } from '@isogloss/core';
import { describe, expect, test } from 'vitest';
import { addNgrams, logBleu, noNgrams, statisticsOf } from '../src/linear/bleu-statistics.js';
import { consensus } from '../src/linear/consensus.js';
import { gradientAt, maximiseExpectedBleu } from '../src/linear/expected-bleu.js';
import { linearScorer } from '../src/linear/model.js';
import { fitBilingualModel, fitClassModel, fitWordModel } from '../src/linear/sequence-features.js';
import { fitLanguageModel, read, startReading } from '../src/ngrams/language-model.js';
import { perplexity } from '../src/ngrams/perplexity.js';
import { clusterWords } from '../src/ngrams/word-classes.js';
import { buildFeatureSpace } from '../src/regression/feature-space.js';
import { mmrScorer } from '../src/regression/mmr-scorer.js';
import { fitRidge } from '../src/regression/ridge-fit.js';
import { fitSpectrum } from '../src/regression/string-kernels.js';
import { decode } from '../src/search/decoder.js';
import { bestCandidates } from '../src/search/n-best.js';
import { replay, wordsOfSteps } from '../src/search/scorer.js';
import { randomCorpus, randomOptions, toTokens, VOCABULARY } from './corpus.js';

const { sentences, pairs } = randomCorpus(40);
const positions = Int32Array.from(sentences.source.flatMap((words) => [...words.keys()]));
const training = { pairs, links: { source: positions, target: positions, offsets: pairs.source.offsets } };
const source = { words: Int32Array.of(0, 1, 0, 2) };
const values = new Float32Array(10).map(seededRandom(0).normal);

function linear(sequence) {
  const local = [
    { name: 'words' },
    { name: 'swaps' },
    { name: 'rarity', values },
    { name: 'movesLater', values },
  ];
  const weights = [1, -0.2, 0.5, 0.7, ...sequence.map((_, k) => 1 / (k + 1))];
  return { weights, scorer: linearScorer({ local, sequence, weights }, source) };
}

/** Every translation of the first `to` words in which only adjacent phrases swap. */
function everyTranslation(options, to) {
  if (to === 0) return [[]];
  return options[to]
    .flat()
    .flatMap((last) => [
      ...everyTranslation(options, last.from).map((steps) => [...steps, { option: last, move: 'straight' }]),
      ...options[last.from]
        .flat()
        .flatMap((skipped) =>
          everyTranslation(options, skipped.from).map((steps) => [
            ...steps,
            { option: last, move: 'earlier' },
            { option: skipped, move: 'later' },
          ]),
        ),
    ]);
}

describe('the decoder', () => {
  const spaces = bothSides((side) => buildFeatureSpace(fitSpectrum(pairs[side], VOCABULARY, 7), pairs[side]));
  const ridge = fitRidge(pairs, { order: 2, lambda: 2, predictors: 20 }, defaultContext);
  const models = linear([
    fitWordModel(training, 3),
    fitClassModel(training, 3, 3),
    fitBilingualModel(training, 2),
  ]);

  test.each([
    ['MMR', mmrScorer({ ...spaces, alpha: new Float64Array(40).fill(1) }, source.words)],
    ['ridge', linear([{ name: 'ridge', model: ridge, merge: 'equal' }]).scorer],
    ['language models', models.scorer],
  ])('with a wide beam equals exhaustive search, under %s', (_, scorer) => {
    for (let seed = 0; seed < 8; seed++) {
      const options = randomOptions(4, seed);
      const scored = everyTranslation(options, 4).map((steps) => [
        wordsOfSteps(steps).join(),
        replay(scorer, steps).score,
      ]);
      const distinct = new Map(scored.sort((a, b) => a[1] - b[1]));
      const expected = [...distinct.values()].sort((a, b) => b - a).slice(0, 10);
      const found = bestCandidates(decode(options, scorer, { beam: 1000, swaps: true }), 10);
      expect(found.map(({ score }) => score)).toEqual(expected.map((score) => expect.closeTo(score, 9)));
      for (const { words, score } of found) expect(distinct.get(words.join())).toBeCloseTo(score, 9);
    }
  });

  test('gives features that add up to the score', () => {
    const stack = decode(randomOptions(4, 0), models.scorer, { beam: 10, swaps: true });
    for (const { steps, score } of bestCandidates(stack, 20)) {
      expect(
        models.scorer.featuresOf(steps).reduce((sum, value, k) => sum + value * models.weights[k], 0),
      ).toBeCloseTo(score, 9);
    }
  });

  test('keeps the order when swaps are off', () => {
    const stack = decode(randomOptions(4, 0), models.scorer, { beam: 100, swaps: false });
    const moves = bestCandidates(stack, 50).flatMap(({ steps }) => steps.map(({ move }) => move));
    expect(new Set(moves)).toEqual(new Set(['straight']));
  });
});

describe('the language model', () => {
  test.each([1, 2, 5])('of order %i sums to one after any words', (order) => {
    const model = fitLanguageModel(pairs.target, VOCABULARY, order);
    for (const history of [[], [0], [0, 0, 0, 0, 0], [5, 5, 5], [1, -1], ...sentences.target.slice(0, 5)]) {
      const before = { ...read(model, startReading(model), history), score: 0 };
      const total = [-1, 0, 1, 2, 3, 4, 5, model.boundary].reduce(
        (sum, word) => sum + Math.exp(read(model, before, [word]).score),
        0,
      );
      expect(total).toBeCloseTo(1, 5);
    }
  });

  test('equals Kneser-Ney worked out by hand', () => {
    const model = fitLanguageModel(
      toTokens([
        [0, 1],
        [0, 1],
        [2, 1],
      ]),
      3,
      2,
    );
    // Word 1 follows two words and the other three tokens one each; the discounts are 0.5 and 1.
    const unigram = (2 - 1 + (1 + 3 * 0.5) / 5) / 5;
    const afterZero = { ...read(model, startReading(model), [0]), score: 0 };
    expect(Math.exp(read(model, afterZero, [1]).score)).toBeCloseTo((2 - 1 + unigram) / 2, 6);
  });

  test('is more perplexed by words out of order', () => {
    const measure = perplexity(['a b c', 'a b d', 'a b c'].map((text) => text.split(' ')));
    expect(measure([['a', 'b', 'c']])).toBeLessThan(2);
    expect(measure([['c', 'b', 'a']])).toBeGreaterThan(5);
  });
});

test('word classes recover parts of speech', () => {
  const random = seededRandom(2);
  const corpus = Array.from({ length: 100 }, () => [0, 2, 4].map((first) => first + random.integer(2)));
  const classOf = clusterWords(toTokens(corpus), VOCABULARY, 3);
  expect([...classOf].map((own) => classOf.indexOf(own))).toEqual([0, 0, 2, 2, 4, 4]);
});

describe('tuning', () => {
  const random = seededRandom(4);
  const pools = sentences.target.map((words) => {
    const reference = [...words, ...words];
    const candidates = [0, 0.2, 0.4, 0.6].map((noise) =>
      reference.map((word) => (random.uniform() < noise ? 9 : word)).concat(8),
    );
    return {
      features: Float64Array.from(
        candidates.flatMap((own) => [own.filter((word) => word === 9).length, random.normal(), 1]),
      ),
      statistics: Float64Array.from(
        candidates.flatMap((own) => statisticsOf(own, addNgrams(noNgrams(), reference), reference.length)),
      ),
    };
  });
  const objective = (weights) => {
    const sums = new Array(9).fill(0);
    for (const { features, statistics } of pools) {
      const odds = [0, 1, 2, 3].map((row) =>
        Math.exp(weights.reduce((sum, weight, k) => sum + weight * features[3 * row + k], 0)),
      );
      for (const [at, value] of statistics.entries())
        sums[at % 9] += (value * odds[Math.floor(at / 9)]) / odds.reduce((a, b) => a + b);
    }
    return logBleu(sums);
  };

  test('follows the true gradient of expected BLEU', () => {
    const weights = [0.3, -0.5, 1];
    for (const [k, slope] of gradientAt(pools, weights).entries()) {
      expect(slope).toBeCloseTo(
        (objective(weights.with(k, weights[k] + 1e-5)) - objective(weights.with(k, weights[k] - 1e-5))) /
          2e-5,
        6,
      );
    }
  });

  test('turns a wrong weight round, and leaves alone one that makes no difference', () => {
    const [errors, , constant] = maximiseExpectedBleu(pools, [0.3, 0, 1], [0.3, 0, 1]);
    expect(errors).toBeLessThan(-0.3);
    expect(constant).toBe(1);
  });
});

test('the vote goes to what most candidates share', () => {
  const candidates = ['99999', '12346', '12345', '02345'].map((digits, rank) => ({
    words: [...digits].map(Number),
    score: -0.1 * rank,
  }));
  expect(consensus(candidates).words).toEqual([1, 2, 3, 4, 5]);
});
