import { bothSides, defaultContext } from '@isogloss/core';
import { describe, expect, test } from 'vitest';
import { buildFeatureSpace } from '../src/regression/feature-space.js';
import { jointKernel } from '../src/regression/joint-kernel.js';
import { solveMmrDual } from '../src/regression/mmr-dual.js';
import { mmrScorer } from '../src/regression/mmr-scorer.js';
import { fitRidge } from '../src/regression/ridge-fit.js';
import { predictCounts, ridgeScorer } from '../src/regression/ridge-scorer.js';
import { fitFsm, fitSpectrum } from '../src/regression/string-kernels.js';
import { decode } from '../src/search/decoder.js';
import { wordsOfSteps } from '../src/search/scorer.js';
import { dot, ngramCounts, randomCorpus, randomOptions, toTokens, VOCABULARY } from './corpus.js';

const ORDER = 4;
const SMOOTHING = 0.5;
const { sentences, pairs } = randomCorpus(25);

/** The Fisher scores, straight from their definition. */
function plainFsm(corpus) {
  const frequency = (key) =>
    corpus.reduce((sum, words) => sum + (ngramCounts(words, ORDER - 1).get(key) ?? 0), 0);
  const transitionsOf = (words) =>
    words.map((word, at) => {
      const endings = Array.from({ length: at }, (_, start) => words.slice(start, at).join(' '));
      return [endings.find((ending) => frequency(ending) > 2) ?? '', word];
    });
  const seen = corpus.flatMap(transitionsOf);
  return (words) => {
    const features = new Map();
    for (const [state, word] of transitionsOf(words)) {
      const leaving = seen.filter(([from]) => from === state);
      const p =
        (leaving.filter(([, by]) => by === word).length + SMOOTHING) /
        (VOCABULARY * SMOOTHING + leaving.length);
      features.set(`${state}>${word}`, (features.get(`${state}>${word}`) ?? 0) + 1 / Math.sqrt(p));
    }
    return features;
  };
}

/** For a sentence, κ̄ with each training sentence. */
function normalisedKernel(corpus, featuresOf) {
  const mean = new Map();
  for (const [key, value] of corpus.flatMap((words) => [...featuresOf(words)]))
    mean.set(key, (mean.get(key) ?? 0) + value / corpus.length);
  const centred = (words) => {
    const features = featuresOf(words);
    for (const [key, value] of mean) features.set(key, (features.get(key) ?? 0) - value);
    const norm = Math.sqrt(dot(features, features));
    return new Map([...features].map(([key, value]) => [key, value / norm]));
  };
  const training = corpus.map(centred);
  return (words) => {
    const own = centred(words);
    return training.map((other) => dot(own, other));
  };
}

describe.each([
  [
    'spectrum',
    (corpus) => fitSpectrum(corpus, VOCABULARY, ORDER),
    () => (words) => ngramCounts(words, ORDER),
  ],
  ['FSM', (corpus) => fitFsm(corpus, VOCABULARY, ORDER, SMOOTHING), plainFsm],
])('MMR on the %s kernel', (_, fitKernel, plainFeatures) => {
  const kernels = bothSides((side) => normalisedKernel(sentences[side], plainFeatures(sentences[side])));
  const spaces = bothSides((side) => buildFeatureSpace(fitKernel(pairs[side]), pairs[side]));
  const solve = (bound) =>
    solveMmrDual({ size: 25, multiply: jointKernel(spaces), bound, tolerance: 1e-6 }, defaultContext);
  const directScore = (alpha, x, y) => {
    const [kx, ky] = [kernels.source(x), kernels.target(y)];
    return alpha.reduce((sum, weight, i) => sum + weight * kx[i] * ky[i], 0);
  };

  test.each([0.6, 10])('meets its optimality conditions at C = %f', (bound) => {
    const alpha = solve(bound);
    expect(alpha.some((weight) => weight > 0 && weight < bound)).toBe(true);
    expect(alpha.some((weight) => weight > bound - 1e-9)).toBe(bound < 1);
    for (const [i, weight] of alpha.entries()) {
      const margin = directScore(alpha, sentences.source[i], sentences.target[i]);
      expect(weight).toBeGreaterThanOrEqual(0);
      expect(weight).toBeLessThanOrEqual(bound + 1e-12);
      if (weight > 1e-5) expect(margin).toBeLessThan(1 + 1e-4);
      if (weight < bound - 1e-5) expect(margin).toBeGreaterThan(1 - 1e-4);
    }
  });

  test('keeps a running score that equals the direct kernel sum, at every prefix', () => {
    const [alpha, x] = [solve(1), [0, 0, -1, 0, 0, 1]];
    const scorer = mmrScorer({ ...spaces, alpha }, Int32Array.from(x));
    const stack = decode(randomOptions(x.length, 3), scorer, { beam: 8, swaps: true });
    expect(stack).toHaveLength(8);
    for (const last of stack) {
      const path = [];
      for (let at = last; at.step; at = at.previous) path.unshift(at);
      for (const [k, { state }] of path.entries()) {
        const steps = path.slice(0, k + 1).map(({ step }) => step);
        const covered = Math.max(...steps.map(({ option }) => option.to));
        expect(state.score).toBeCloseTo(directScore(alpha, x.slice(0, covered), wordsOfSteps(steps)), 5);
      }
    }
  });
});

describe('ridge regression', () => {
  const fit = (corpus, order) => fitRidge(corpus, { order, lambda: 2, predictors: 100 }, defaultContext);

  test('equals the dual solution where all n-grams meet', () => {
    const all = [0, 1, 2, 3, 4, 5];
    const full = bothSides((side) => sentences[side].map((words) => [...words, ...all]));
    const counts = bothSides((side) =>
      full[side].map((words) => ngramCounts([VOCABULARY, ...words, VOCABULARY], 1)),
    );
    const x = [0, 0, 1, 2, 3, 4, 5, 5];
    const query = ngramCounts([VOCABULARY, ...x, VOCABULARY], 1);
    // (K + λI) a = k(x), by Gauss-Jordan elimination.
    const rows = counts.source.map((a, i) => [
      ...counts.source.map((b, j) => dot(a, b) + (i === j ? 2 : 0)),
      dot(a, query),
    ]);
    for (const [i, pivot] of rows.entries()) {
      for (const row of rows.filter((other) => other !== pivot)) {
        const factor = row[i] / pivot[i];
        for (const j of row.keys()) row[j] -= factor * pivot[j];
      }
    }
    const predicted = predictCounts(
      fit(
        bothSides((side) => toTokens(full[side])),
        1,
      ),
      Int32Array.from(x),
    );
    for (const word of all) {
      const expected = rows.reduce(
        (sum, row, i) => sum + (row[25] / row[i]) * counts.target[i].get(String(word)),
        0,
      );
      expect(predicted[word + 1]).toBeCloseTo(expected, 2);
    }
  });

  test('scores 2⟨v, φ⟩ − ‖φ‖², repeats and unknown words included', () => {
    const model = fit(pairs, 2);
    const expected = predictCounts(model, Int32Array.of(0, 1, 0));
    const { words, children } = model.kernels.target.trie;
    const v = new Map();
    for (let word = 0; word <= VOCABULARY; word++) {
      v.set(`${word}`, expected[word + 1]);
      for (let node = children[word + 1]; node < children[word + 2]; node++)
        v.set(`${word} ${words[node]}`, expected[node]);
    }
    const y = [0, 1, 0, 1, -1, 0, -1];
    const scorer = ridgeScorer(model, expected, 'equal');
    const features = ngramCounts([VOCABULARY, ...y, VOCABULARY], 2);
    expect(scorer.finish(scorer.extend(scorer.start, { words: y })).score).toBeCloseTo(
      2 * dot(features, v) - dot(features, features),
      9,
    );
  });
});
