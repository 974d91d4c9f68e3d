import { bothSides, createRegistry, defaultContext, defineMeasure, definePlugin } from '@isogloss/core';
import { checkPlugin, sampleBatch, sampleBatches } from '@isogloss/core/testing';
import { corpusPlugins } from '@isogloss/corpus';
import { syntheticViews } from '@isogloss/evaluation';
import { dense, identity, multiplyTransposed, sliceRows, toRows, toSparse } from '@isogloss/linalg';
import { measurePlugins } from '@isogloss/measures';
import { selectionPlugins } from '@isogloss/selection';
import { cca, linearProjection, restoreLinearProjection, solverPlugins } from '@isogloss/solvers';
import { describe, expect, test } from 'vitest';
import { paperMethods } from '../src/model/methods/paper.js';
import { chooseDimensions, subspaceSignal, withOverrides } from '../src/model/subspace/index.js';

const registry = createRegistry([
  ...corpusPlugins,
  ...measurePlugins,
  ...selectionPlugins,
  ...solverPlugins,
  subspaceSignal,
]);
const words = (prefix) => Array.from({ length: 60 }, (_, word) => prefix + word);
const dictionary = { source: words('en'), target: words('fr') };
const training = { pairs: sampleBatches(150), dev: sampleBatches(40, 1), dictionary };
const heldOut = sampleBatches(40, 2);

const fit = (method, { data = training, plugins = [], ...context } = {}) =>
  registry
    .with(plugins)
    .create('signal', method.signals[0])
    .fit(data, { ...defaultContext, ...context });
const scoresOf = (signal) =>
  toRows(
    multiplyTransposed(signal.embed(heldOut.source, 'source')[0], signal.embed(heldOut.target, 'target')[0]),
  );
const ranksOf = (scores) => scores.map((row, mate) => row.filter((score) => score >= row[mate]).length);
const accuracyOf = (scores) => ranksOf(scores).filter((rank) => rank === 1).length / scores.length;
const rowsOf = (views, from, to) => bothSides((side) => ({ matrix: sliceRows(views[side], from, to) }));
const projectedScores = (projection, { source, target }) =>
  toRows(multiplyTransposed(projection.embed(source, 'source'), projection.embed(target, 'target')));

test.each(['cca', 'mi2-match2-aug'])('the signal conforms as %s', (method) => {
  const { name: _, ...options } = paperMethods[method].signals[0];
  return checkPlugin(subspaceSignal, { options, registry });
});

test.each(Object.keys(paperMethods))(
  '%s finds held-out mates, and is restored without its measures',
  (name) => {
    const signal = fit(paperMethods[name]);
    const scores = scoresOf(signal);
    expect(accuracyOf(scores)).toBeGreaterThan(0.8);
    const bare = createRegistry([...corpusPlugins, ...solverPlugins, subspaceSignal]);
    const restored = bare
      .create('signal', paperMethods[name].signals[0])
      .restore(structuredClone(signal.save()));
    expect(scoresOf(restored)).toEqual(scores);
    expect(restored.describe()).toEqual(signal.describe());
  },
);

test.each([2, 3])('the true mask beats CCA at its best dimension on synthetic views at η = %d', (noise) => {
  const views = syntheticViews({ pairs: 2500, latent: 50, features: 500, noise });
  const [problem, test] = [rowsOf(views, 0, 2000), rowsOf(views, 2000, 2500)];
  const bestAccuracy = (masks) => {
    const projection = cca.create().fit({ ...problem, masks });
    const accuracyAt = (dimensions) => accuracyOf(projectedScores(projection.truncate(dimensions), test));
    return Math.max(...[30, 50, 100, 500].map(accuracyAt));
  };
  expect(bestAccuracy({ xy: toSparse(identity(500)) })).toBeGreaterThan(1.5 * bestAccuracy());
});

describe('the number of dimensions', () => {
  test('has the best MRR on dev, whether the scores are added up or recomputed', () => {
    const views = syntheticViews({ pairs: 400, latent: 10, features: 60, noise: 1.5 });
    const [projection, dev] = [cca.create().fit(rowsOf(views, 0, 300)), rowsOf(views, 300, 400)];
    expect(chooseDimensions(projection, dev)).toBe(10);
    expect(chooseDimensions({ ...projection, coordinates: undefined }, dev)).toBe(10);
  });

  test('is capped at the rank, with a note', () => {
    const notes = [];
    const signal = fit(withOverrides(paperMethods.cca, { dimensions: 5000 }), {
      note: (text) => notes.push(text),
    });
    expect(signal.describe().dimensions).toBe(60);
    expect(notes).toEqual(['The option "dimensions" is 5000, and the data allows 60.']);
  });
});

test('of the values to try, the one with the best dev MRR is kept, and only its notes', () => {
  const data = { ...training, dev: heldOut };
  const at = (overrides, note = () => {}) =>
    scoresOf(fit(withOverrides(paperMethods.cca, overrides), { data, note }));
  const dimensions = [1, 8, 1];
  const fixed = dimensions.map((value) => at({ solver: { name: 'cca', dimensions: value } }));
  const turned = (scores) => scores.map((_, i) => scores.map((row) => row[i]));
  const mrr = (scores) => [scores, turned(scores)].flatMap(ranksOf).reduce((sum, rank) => sum + 1 / rank, 0);
  expect(mrr(fixed[1])).toBeGreaterThan(Math.max(mrr(fixed[0]), mrr(fixed[2])));
  const notes = [];
  expect(at({ tune: { dimensions } }, (note) => notes.push(note))).toEqual(fixed[1]);
  expect(notes).toEqual(['Chose dimensions = 8 on the dev pairs.']);
  expect(() => at({ tune: { ridge: [1] } })).toThrow(/ridge/);
});

describe('a dictionary', () => {
  const method = paperMethods['dictionary-match1'];
  function notesWith(entries) {
    const notes = [];
    fit(method, { data: { ...training, dictionary: entries }, note: (text) => notes.push(text) });
    return notes.join();
  }

  test('is tokenised like the terms, and its phrases are left out', () => {
    const typed = { source: [...words(' EN'), 'en1 en2'], target: [...words('Fr'), 'fr9'] };
    const signal = fit(method, { data: { ...training, dictionary: typed } });
    expect(scoresOf(signal)).toEqual(scoresOf(fit(method)));
    expect(notesWith(typed)).toBe('');
  });

  test('gets a warning with its coverage if it is reversed or of other languages', () => {
    const [source, target] = [
      ['en0', ...words('fr')],
      ['fr0', ...words('en')],
    ];
    expect(notesWith({ source, target })).toMatch(/1\.7% .* 100\.0% when read the other way round/);
    expect(notesWith({ source: words('en'), target: ['fr0', ...words('de').slice(1)] })).toMatch(
      /1\.7% .* these languages/,
    );
    expect(() => notesWith({ source: words('fr'), target: words('en') })).toThrow('kept no pair of words');
  });

  test('is asked for by its flag', () => {
    expect(() => notesWith(undefined)).toThrow('--dictionary');
  });

  test('explains a match by its own entries', () => {
    const pair = { source: sampleBatch(['en3 en14'], 'en'), target: sampleBatch(['fr3 fr25'], 'fr') };
    expect(fit(method).explain(pair)).toMatchObject([[{ source: 'en3', target: 'fr3' }]]);
  });
});

describe('the cache', () => {
  function recordingCache() {
    const [entries, misses] = [new Map(), []];
    const stage = (name, inputs, compute) => {
      const key = JSON.stringify([name, inputs]);
      if (!entries.has(key)) {
        entries.set(key, compute());
        if (name.startsWith('subspace')) misses.push(name);
      }
      return structuredClone(entries.get(key));
    };
    return { stage, misses };
  }
  const measure = (codeHash, score) => ({ ...defineMeasure({ name: 'mine', score }), codeHash });
  const method = {
    signals: [
      {
        name: 'subspace',
        masks: { ...paperMethods['sparse-cca'].signals[0].masks, xy: { measure: 'mine', selector: 'match' } },
      },
    ],
  };

  test('recomputes only what depends on an edited plugin', () => {
    const cache = recordingCache();
    const missesWith = (plugin) => {
      fit(method, { cache, plugins: [plugin] });
      return cache.misses.splice(0);
    };
    expect(missesWith(measure('a', ({ n11 }) => n11))).toHaveLength(6);
    expect(missesWith(measure('a', ({ n11 }) => n11))).toEqual([]);
    expect(missesWith(measure('b', ({ n10 }) => n10 + 1))).toEqual(['subspace-mask', 'subspace-projection']);
  });

  test('is not trusted with a plugin whose code is unknown', () => {
    const cache = recordingCache();
    const scoresWith = (score) => scoresOf(fit(method, { cache, plugins: [measure(undefined, score)] }));
    expect(scoresWith(({ n11 }) => n11)).not.toEqual(scoresWith(({ n10 }) => n10 + 1));
  });
});

describe('overrides', () => {
  const masksOf = (name, overrides) => withOverrides(paperMethods[name], overrides).signals[0].masks;

  test('set every mask, and give masks to a method that has none', () => {
    const mask = { measure: 'dice', selector: 'relative' };
    expect(masksOf('cca', { measure: 'dice', select: 'relative' })).toEqual({
      xy: mask,
      xx: mask,
      yy: mask,
      augment: false,
    });
    expect(masksOf('yule3-match2-aug', { measure: 'llr' })).toMatchObject({
      xy: { measure: 'llr', selector: { k: 3 } },
      augment: true,
    });
    expect(masksOf('cca', { solver: 'opca' })).toBeUndefined();
  });

  test('keep a dictionary to the xy mask', () => {
    expect(masksOf('sparse-cca', { measure: 'dictionary' })).toMatchObject({
      xy: { measure: 'dictionary' },
      xx: { measure: 'mi' },
    });
    expect(masksOf('dictionary-match2', { measure: 'yule' })).toMatchObject({
      xy: { measure: 'dictionary' },
      xx: { measure: 'yule' },
    });
  });

  test('are refused where they would change nothing', () => {
    expect(() => withOverrides({ signals: ['length'] }, { select: 'match' })).toThrow('--select');
  });
});

describe('awkward input', () => {
  test('one pair gives it nothing to work on', () => {
    expect(fit(paperMethods.cca, { data: { ...training, pairs: sampleBatches(1) } })).toBeUndefined();
  });

  test.each(['cca', 'sparse-cca'])('with no dev pairs, %s keeps every dimension', (name) => {
    const signal = fit(paperMethods[name], { data: { ...training, dev: sampleBatches(0) } });
    expect(signal.describe().dimensions).toBe(60);
  });

  test('too few pairs for any term name the option to lower', () => {
    const notes = [];
    const data = { ...training, pairs: sampleBatches(3) };
    expect(fit(paperMethods.cca, { data, note: (text) => notes.push(text) })).toBeUndefined();
    expect(notes.join()).toContain('"minDocuments"');
  });

  test.each([
    [
      'fit is broken',
      () => {
        throw new Error('fit is broken');
      },
    ],
    [
      'its vectors hold NaN',
      (problem) =>
        linearProjection(
          bothSides((side) => {
            const { columns } = problem[side].matrix;
            return { basis: dense(columns, 1, new Float32Array(columns).fill(Number.NaN)) };
          }),
        ),
    ],
  ])('a solver is named when %s', (fault, fitProblem) => {
    const solver = definePlugin('solver', {
      name: 'mine',
      create: () => ({ fit: fitProblem, restore: restoreLinearProjection }),
    });
    const method = withOverrides(paperMethods.cca, { solver: 'mine' });
    expect(() => fit(method, { plugins: [solver] })).toThrow(`The solver "mine" failed: ${fault}`);
  });
});
