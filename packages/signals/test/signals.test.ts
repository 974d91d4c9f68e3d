import { bothSides, createRegistry, defaultContext, seededRandom } from '@isogloss/core';
import { checkPlugin, sampleBatches } from '@isogloss/core/testing';
import { corpusPlugins, createBatch } from '@isogloss/corpus';
import { dense, fromRows, multiplyTransposed, normalizeRows, toRows, toSparse } from '@isogloss/linalg';
import { signalPlugins } from '@isogloss/signals';
import { createTeam } from '@isogloss/threads';
import { describe, expect, test } from 'vitest';
import { lossGradients } from '../src/latent/contrast.js';
import { bestPartners } from '../src/lexicon/partners.js';
import { numbersIn } from '../src/shared/numbers.js';
import { soundOf } from '../src/shared/sounds.js';

const registry = createRegistry([...corpusPlugins, ...signalPlugins]);
const ENGLISH_FRENCH = { source: 'en', target: 'fr' };

/** Pairs are [source, target], each a text or a document's fields. */
function batches(pairs, languages = ENGLISH_FRENCH) {
  return bothSides((side) => {
    const documents = pairs.map((pair, at) => {
      const given = pair[side === 'source' ? 0 : 1];
      return { id: String(at), text: '', ...(typeof given === 'string' ? { text: given } : given) };
    });
    return createBatch(documents, { language: languages[side] });
  });
}

const NONE = batches([]);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function fit(choice, training, context = defaultContext) {
  return registry.create('signal', choice).fit({ pairs: NONE, dev: NONE, ...training }, context);
}

/** For each channel, sources × targets. */
function scores(fitted, pairs) {
  const { source, target } = bothSides((side) => fitted.embed(pairs[side], side));
  return source.map((matrix, c) => toRows(multiplyTransposed(matrix, target[c])));
}

function accuracy(rows) {
  return rows.filter((row, i) => row.every((score, j) => j === i || score < row[i])).length / rows.length;
}

function notesOf(run) {
  const notes = [];
  run({ ...defaultContext, note: (note) => notes.push(note) });
  return notes;
}

describe('every signal', () => {
  test.each(signalPlugins)('$name reads both Unicode forms alike', ({ name }) => {
    const inForm = (form) =>
      batches(
        times(30, (at) => {
          const url = `é${'a'.repeat(at)}`;
          const text = `${'été '.repeat(at + 1)}${url}`;
          return [
            { text, url },
            { text: text.normalize(form), url: url.normalize(form) },
          ];
        }),
      );
    const fitted = fit(name, { pairs: inForm('NFC') });
    expect(fitted && scores(fitted, inForm('NFD'))).toEqual(fitted && scores(fitted, inForm('NFC')));
  });

  test.each(signalPlugins)('$name conforms', (plugin) => checkPlugin(plugin, { registry }));

  test.each(signalPlugins)('$name copes with pairs that are all alike', ({ name }) => {
    const pairs = batches(times(30, () => ['the same', 'le même']));
    const fitted = fit(name, { pairs });
    expect((fitted ? scores(fitted, pairs) : []).flat(2).filter((score) => !Number.isFinite(score))).toEqual(
      [],
    );
  });

  test.each(['lexicon', 'latent', 'neighbours'])('%s is the same on two threads', async (name) => {
    const team = createTeam({ threads: 2 });
    const pairs = sampleBatches(300);
    const [serial, parallel] = [defaultContext, { ...defaultContext, team }].map((context) =>
      fit(name, { pairs }, context).embed(pairs.source, 'source', context),
    );
    await team.close();
    expect(parallel).toEqual(serial);
  });

  test.each(['spelling', 'sounds', 'numbers', 'lexicon'])("%s's evidence adds up to its scores", (name) => {
    const [fitted, probe] = [fit(name, { pairs: sampleBatches(200) }), sampleBatches(5, 9)];
    const expected = scores(fitted, probe);
    for (const [pair, evidence] of fitted.explain(probe).entries()) {
      for (const [c, channel] of fitted.channels.entries()) {
        const parts = evidence.filter((each) => each.channel === channel.name);
        expect(parts.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(expected[c][pair][pair], 4);
      }
    }
  });
});

describe('shared terms', () => {
  test('spelling needs no pairs, and names whole words as evidence', () => {
    const dev = batches([
      ['the parliament voted', 'le parlement a voté'],
      ['Lisbon is sunny', 'il pleut à Lisbonne'],
    ]);
    const fitted = fit('spelling', { dev });
    expect(accuracy(scores(fitted, dev)[1])).toBe(1);
    expect(fitted.explain(dev)[1][0]).toMatchObject({
      channel: 'grams',
      source: 'lisbon',
      target: 'lisbonne',
    });
  });

  test.each([
    ['kosovo', 'косово'],
    ['photo', 'foto'],
    ['beijing', '北京'],
    ['camera', 'カメラ'],
    ['platon', 'πλάτων'],
  ])('%s sounds like %s', (one, other) => expect(soundOf(other)).toBe(soundOf(one)));

  test('sounds link two scripts, and name the words as written', () => {
    const texts = [
      ['news from Kosovo', 'новости Косово'],
      ['a visit to London', 'поездка в Лондон'],
    ];
    const dev = batches(texts, { source: 'en', target: 'ru' });
    const fitted = fit('sounds', { dev });
    expect(accuracy(scores(fitted, dev)[0])).toBe(1);
    expect(fitted.explain(dev)[1][0]).toMatchObject({ source: 'london', target: 'лондон' });
  });

  test.each([
    ['1,250.5 and 1\u202f250,5 and 1.250,5', ['12505', '12505', '12505']],
    ['07, ٧ and ７', ['7', '7', '7']],
    ['on 25.12.2026 or 12/25/2026', ['25', '12', '2026', '12', '25', '2026']],
    ['in 1999, 200 people', ['1999', '200']],
  ])('the numbers in %s', (text, expected) => expect(numbersIn(text)).toEqual(expected));
});

describe('url', () => {
  const located = (count, source, target) =>
    batches(times(count, (n) => [{ url: source(n) }, { url: target(n) }]));

  test.each([
    ['https://www.site.org/en-US/page7.html', 'http://site.org/fr_CA/page7.html'],
    ['site.org/page7.html?lang=eng', 'site.org/page7.html?lang=fra'],
    ['English/page7.txt', 'Français/page7.txt'],
    ['guide/page7.md', 'guide/page7.fr.md'],
  ])('%s equals %s', (source, target) => {
    const fitted = fit('url', {
      pairs: located(
        20,
        (n) => `en/${n}`,
        (n) => `fr/${n}`,
      ),
    });
    expect(scores(fitted, batches([[{ url: source }, { url: target }]]))[0][0][0]).toBeCloseTo(1, 5);
  });

  test('stays out when names mean nothing, or no pairs vouch for them', () => {
    const numbered = located(
      40,
      (n) => `${n}.txt`,
      (n) => `${(n + 9) % 40}.txt`,
    );
    expect(fit('url', { pairs: numbered })).toBeUndefined();
    expect(fit('url', { dev: numbered })).toBeUndefined();
  });
});

describe('lexicon', () => {
  test('finds the true translations', () => {
    const probe = sampleBatches(20, 5);
    const fitted = fit('lexicon', { pairs: sampleBatches(300) });
    expect(accuracy(scores(fitted, probe)[0])).toBe(1);
    for (const [best] of fitted.explain(probe)) expect(best.target).toBe(best.source.replace('en', 'fr'));
  });

  test('scores partners by n times the mutual information', () => {
    const occurrences = (rows) => toSparse(fromRows(times(10, (row) => [Number(rows.includes(row))])));
    const found = bestPartners(occurrences([0, 1, 2]), occurrences([0, 1]), 1, undefined, defaultContext);
    const cell = (count, x, y) => count * Math.log((count * 10) / (x * y));
    expect(found.values[0]).toBeCloseTo(cell(2, 3, 2) + cell(1, 3, 8) + cell(7, 7, 8), 5);
  });
});

describe('dictionary', () => {
  const dev = batches([
    ['black dog', 'chien noir'],
    ['white house', 'maison blanche'],
  ]);
  const english = ['Dog', 'black', 'house', 'white', 'potato'];
  const french = ['chien', 'noir', 'maison', 'blanche', 'pomme de terre'];

  test('works with no pairs, also for words and phrases that it has not met', () => {
    const fitted = fit('dictionary', { dev, dictionary: { source: english, target: french } });
    expect(accuracy(scores(fitted, dev)[0])).toBe(1);
    expect(scores(fitted, batches([['potato', 'une pomme de terre']]))[0][0][0]).toBeCloseTo(2, 5);
  });

  test.each([
    ['fits', english, french, []],
    ['is reversed', french, english, [expect.stringMatching(/covers 0% .* reversed.* 100% and 100%/)]],
    [
      'is for German',
      english,
      ['Hund', 'schwarz', 'Haus', 'weiß', 'Kartoffel'],
      [expect.stringMatching(/100% .* en and 0% .* fr/)],
    ],
  ])('notes on one that %s', (_, source, target, expected) => {
    expect(notesOf((context) => fit('dictionary', { dev, dictionary: { source, target } }, context))).toEqual(
      expected,
    );
  });
});

describe('latent', () => {
  test('finds mates, and better once tuned', () => {
    const [pairs, probe] = [sampleBatches(400), sampleBatches(100, 3)];
    const loss = (epochs) => {
      const [tuned] = scores(fit({ name: 'latent', units: ['word'], epochs }, { pairs }), probe);
      expect(accuracy(tuned)).toBeGreaterThan(0.9);
      return softmaxLoss(tuned);
    };
    expect(loss(4)).toBeLessThan(loss(0));
  });

  test('refuses work that would not fit in memory', () => {
    const context = { ...defaultContext, memory: 1000 };
    expect(() => fit('latent', { pairs: sampleBatches(50) }, context)).toThrow(/latent signal would take/);
  });

  test('the gradient agrees with finite differences', () => {
    const random = seededRandom(1);
    const points = bothSides(() => dense(4, 3, Float32Array.from({ length: 12 }, random.normal)));
    const gradients = lossGradients(points, defaultContext);
    for (const side of ['source', 'target']) {
      for (const at of [0, 4, 11]) {
        const [above, below] = [0.002, -0.002].map((step) => {
          const values = points[side].values.map((value, index) => value + (index === at ? step : 0));
          const { source, target } = { ...points, [side]: dense(4, 3, values) };
          return softmaxLoss(toRows(multiplyTransposed(normalizeRows(source), normalizeRows(target))));
        });
        expect(10 * gradients[side].values[at]).toBeCloseTo((above - below) / 0.004, 1);
      }
    }
  });

  function softmaxLoss(rows) {
    const term = (cosines, mate) => Math.log(cosines.reduce((sum, c) => sum + Math.exp(10 * (c - mate)), 0));
    return rows.reduce(
      (sum, row, i) =>
        sum +
        term(row, row[i]) +
        term(
          rows.map((other) => other[i]),
          row[i],
        ),
      0,
    );
  }
});

describe('neighbours', () => {
  test('links rare words that met in one training pair', () => {
    const pairs = batches(times(40, (n) => [`about aa${n}x`, `sur bb${n * 7}y`]));
    const fitted = fit({ name: 'neighbours', units: ['word'], maxPairs: 30 }, { pairs });
    expect(
      scores(
        fitted,
        batches([
          ['aa3x', 'bb21y'],
          ['aa35x', 'bb245y'],
        ]),
      )[0],
    ).toEqual([
      [1, 0],
      [0, 0],
    ]);
  });
});

describe('length', () => {
  const page = (lines, separator = '\n') => times(lines, () => 'Some words here.').join(separator);
  const fitted = fit('length', {
    pairs: batches(times(120, (n) => [page(2 + (n % 12)), page(4 + 2 * (n % 12))])),
  });

  test('learns how the sizes of mates compare', () => {
    const probe = batches([3, 6, 11].map((lines) => [page(lines), page(2 * lines)]));
    expect(scores(fitted, probe).map(accuracy)).toEqual([1, 1, 1]);
  });

  test('ignores blank lines, indentation and line endings', () => {
    const [clean, saved] = [page(5), `\r\n${page(5, ' \r\n\r\n  ')}\r\n`];
    expect(scores(fitted, batches([[saved, page(10)]]))).toEqual(
      scores(fitted, batches([[clean, page(10)]])),
    );
  });

  test('says nothing about a short query', () => {
    expect(scores(fitted, batches([['words', page(4)]])).flat(2)).toEqual([0, 0, 0]);
  });
});

describe('vectors', () => {
  function encoded(count, seed, encode) {
    const random = seededRandom(seed);
    return batches(
      times(count, () => {
        const vector = Float32Array.from({ length: 12 }, random.normal);
        return [{ vector }, { vector: Float32Array.from(encode([...vector])) }];
      }),
    );
  }

  test('maps two encoders of different sizes into one space', () => {
    const encode = (vector) => [...vector.reverse(), vector[0] - vector[5]];
    const fitted = fit('vectors', { pairs: encoded(200, 0, encode) });
    expect(fitted.channels).toEqual([{ name: 'mapped' }]);
    expect(accuracy(scores(fitted, encoded(30, 1, encode))[0])).toBe(1);
  });

  test('sketches wide vectors with much the same dot products', () => {
    const random = seededRandom(2);
    const dev = batches(
      times(10, () => {
        const vector = Float32Array.from({ length: 700 }, random.normal);
        return [{ vector }, { vector }];
      }),
    );
    const fitted = fit('vectors', { dev });
    const { source, target } = bothSides((side) => fitted.sketch(fitted.embed(dev[side], side), side)[0]);
    expect(source.columns).toBe(256);
    const exact = scores(fitted, dev)[0].flat();
    const errors = Array.from(multiplyTransposed(source, target).values, (dot, at) =>
      Math.abs(dot - exact[at]),
    );
    expect(Math.max(...errors)).toBeLessThan(0.25);
  });

  test('names a document whose vector is missing, of another size or not finite', () => {
    const fitted = fit('vectors', { dev: encoded(5, 0, (vector) => vector) });
    const embed = (vector) => () => fitted.embed(batches([[{ vector }, '']]).source, 'source');
    expect(embed(undefined)).toThrow(/"0" has no vector/);
    expect(embed(new Float32Array(3))).toThrow(/3 numbers, not 12/);
    expect(embed(new Float32Array(12).fill(Number.NaN))).toThrow(/NaN/);
  });
});
