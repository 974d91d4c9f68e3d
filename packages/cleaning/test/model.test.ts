import { seededRandom } from '@isogloss/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createJudge, learn } from '../src/index.js';
import { learnLexicon } from '../src/model/learn-lexicon.js';
import { fitLogistic, logOdds, sigmoid } from '../src/model/logistic.js';
import { tokensOf } from '../src/model/tokens.js';
import { openLexicon } from '../src/model/word-evidence.js';

const tokenised = (source, target) => ({ source: tokensOf(source), target: tokensOf(target) });

test("a fold's lexicon knows what the other folds teach, and nothing of its own", () => {
  const taught = [
    ['red dog', 'chien rouge'],
    ['red cat', 'chat rouge'],
    ['old dog', 'vieux chien'],
  ];
  const evidenceOf = openLexicon(
    learnLexicon(
      taught.map((pair) => ({ ...tokenised(...pair), fold: 0 })),
      2,
    ),
  );
  const ofTarget = (target, fold) =>
    evidenceOf(tokenised('dog', target), fold)({ source: [0, 1], target: [0, 1] }, false).target[0];
  expect(ofTarget('chien', 1)).toBeGreaterThan(1);
  expect(ofTarget('chat', 1)).toBeLessThan(0);
  expect([ofTarget('chien', 0), ofTarget('chat', 0)]).toEqual([0, 0]);
});

test('a name is known by its sound in another script', () => {
  const [latin, cyrillic, other] = tokensOf('Macron Макрон Trump').map(({ sound }) => sound);
  expect([latin === cyrillic, latin === other]).toEqual([true, false]);
});

test('the regression settles on a few examples with large features', () => {
  const examples = [9, 11].map((x, at) => ({ features: [1, x, x], isPositive: at === 1, weight: 1 }));
  const weights = fitLogistic(examples, [0, -1, 0.7], 2);
  for (const { features } of examples) expect(Math.abs(logOdds(weights, features))).toBeLessThan(1);
});

test('the regression stops where the gradient of its objective vanishes', () => {
  const random = seededRandom(1);
  const examples = Array.from({ length: 400 }, () => {
    const features = [1, random.normal(), random.normal()];
    return {
      features,
      isPositive: random.uniform() < sigmoid(logOdds([0.5, 2, -1], features)),
      weight: random.uniform(),
    };
  });
  const prior = [0, 1, 0];
  const weights = fitLogistic(examples, prior, 2);
  for (const at of weights.keys()) {
    const ofData = examples.reduce(
      (sum, { features, isPositive, weight }) =>
        sum + weight * features[at] * (Number(isPositive) - sigmoid(logOdds(weights, features))),
      0,
    );
    expect(ofData).toBeCloseTo(2 * (weights[at] - prior[at]), 1);
  }
});

test('any two texts get a probability, empty ones too', async () => {
  const pairs = ['red', 'old', 'big'].map((word) => ({
    source: `A ${word} dog.`,
    target: `Un chien très ${word}.`,
  }));
  const judge = createJudge(await learn(pairs), { languages: { source: 'en', target: 'fr' }, checks: [] });
  const text = fc.string({ unit: fc.constantFrom('dog', 'Un', ' ', '. ', '7', '犬', '"'), maxLength: 12 });
  const property = fc.property(text, text, (source, target) => {
    const { score } = judge({ source, target });
    return score >= 0 && score <= 1;
  });
  fc.assert(property, { seed: 1, examples: [['', '']] });
});
