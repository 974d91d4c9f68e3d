import { defaultContext, seededRandom } from '@isogloss/core';
import { alignSentences, splitSentences } from '@isogloss/segments';
import { createTeam } from '@isogloss/threads';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bandAround, transposed } from '../src/band.js';
import { decode } from '../src/lattice.js';
import { STEPS } from '../src/steps.js';

describe('splitSentences', () => {
  it.each([
    ['en', 'Dr. Li paid $3.50, e.g. Monday.| He left!| "Why?" she asked.| See No. 5.'],
    ['en', '1. Ask J. R. Smith.| "Go."| (Now.)| Open a.b.txt; Save it.'],
    ['fr', 'Il dit : « Viens ! »| Élise arrive…| M. Roy aussi.'],
    ['de', 'Am 3. Oktober kam z. B. Anna.| Sie blieb.'],
    ['ja', '「行く。」と言った。|本当？|はい！'],
    ['zh', '他说：“好。”|我们走了。'],
    ['hi', 'वह आया।| वह गया।'],
    ['ar', 'هل جاء؟| نعم.'],
    ['el', 'Ήρθε;| Ναι.'],
    ['th', 'วันนี้อากาศดีมาก เราจึงออกไปเดินเล่นที่สวนสาธารณะ| พรุ่งนี้ฝนอาจจะตก'],
  ])('follows the habits of %s', (language, marked) => {
    const found = splitSentences(marked.replaceAll('|', ''), language).map(({ text }) => text);
    expect(found).toEqual(marked.split('|').map((sentence) => sentence.trim()));
  });

  it('gives slices that cross no line break and lose only white space', () => {
    const piece = fc.constantFrom(
      'Ab',
      'c',
      '. ',
      '!',
      '。',
      '」',
      ' ',
      '\n',
      '\r\n',
      '\u2028',
      '»',
      '😀',
      '7',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        const text = pieces.join('');
        const sentences = splitSentences(text);
        for (const sentence of sentences) {
          expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
          expect(sentence.text).toMatch(/^\S(.*\S)?$/u);
        }
        expect(
          sentences
            .map((sentence) => sentence.text)
            .join('')
            .replace(/\s/g, ''),
        ).toBe(text.replace(/\s/g, ''));
      }),
    );
  });
});

describe('the lattice', () => {
  it('gives the probabilities that a list of all paths gives', () => {
    const weightOf = (step, i, j) => 2 * seededRandom(100 * step + 10 * i + j).normal();
    const through = new Map();
    let total = 0;
    const walk = (i, j, logWeight, taken) => {
      if (i === 4 && j === 5) {
        total += Math.exp(logWeight);
        for (const key of taken) through.set(key, (through.get(key) ?? 0) + Math.exp(logWeight));
      }
      for (const [step, { source, target }] of STEPS.entries()) {
        const [k, l] = [i + source, j + target];
        if (k <= 4 && l <= 5) walk(k, l, logWeight + weightOf(step, k, l), [...taken, `${i} ${j} ${k} ${l}`]);
      }
    };
    walk(0, 0, 0, []);
    const allows = (step, i, j) => STEPS[step].source <= i && STEPS[step].target <= j;
    const band = bandAround(
      [
        { source: 0, target: 0 },
        { source: 4, target: 5 },
      ],
      8,
    );
    const beads = decode(band, { allows, logWeight: weightOf, count: () => {} });
    expect(beads.length).toBeGreaterThan(1);
    for (const { from, to, probability } of beads)
      expect(probability).toBeCloseTo(
        through.get(`${from.source} ${from.target} ${to.source} ${to.target}`) / total,
        5,
      );
  });

  it('has a band whose size is linear, and the same either way round', () => {
    const band = bandAround(
      [
        { source: 0, target: 0 },
        { source: 10, target: 500 },
        { source: 2000, target: 2100 },
      ],
      16,
    );
    expect(band.starts.at(-1)).toBeLessThan(70 * 4100);
    expect(transposed(transposed(band))).toEqual(band);
  });
});

/** Sentences of a made-up language, and their word-for-word translations. `shared` words are spelt alike. */
function sentencesOf(count, { shared = 0.3, seed = 1, words } = {}) {
  const random = seededRandom(seed);
  const spell = (word, letters) =>
    [...(word * 7919 + 20_000).toString(13)]
      .reverse()
      .map((digit) => letters[Number.parseInt(digit, 13)])
      .join('');
  return Array.from({ length: count }, () => {
    const drawn = Array.from({ length: words ?? 4 + random.integer(10) }, () =>
      Math.floor(Math.max(300, count) ** random.uniform()),
    );
    const inLetters = (letters) =>
      `${drawn.map((word) => spell(word, word % 10 < 10 * shared ? 'ABCDEFGHIJKLM' : letters)).join(' ')}.`;
    return { source: inLetters('ABCDEFGHIJKLM'), target: inLetters('NOPQRSTUVWXYZ') };
  });
}

const joined = (sentences, between = '\n') => ({
  source: sentences.flatMap(({ source }) => source ?? []).join(between),
  target: sentences.flatMap(({ target }) => target ?? []).join(between),
});
const textsOf = (pairs) => pairs.map(({ source, target }) => ({ source, target }));
const withGaps = (sentences) =>
  sentences.map((pair, at) =>
    at % 7 === 2 ? { source: pair.source } : at % 7 === 5 ? { target: pair.target } : pair,
  );
const shareFound = (pairs, sentences) => {
  const found = new Set(pairs.map(({ source, target }) => source + target));
  const wanted = sentences.filter(({ source, target }) => source && target);
  return wanted.filter(({ source, target }) => found.has(source + target)).length / wanted.length;
};

describe('alignSentences', () => {
  it('leaves gaps, and joins the sentences that one side has merged', () => {
    const [a, b, c, d, e, f, g, h] = sentencesOf(8, { shared: 0.7, words: 9 });
    const expected = [
      a,
      { source: `${b.source} ${c.source}`, target: `${b.target.replace('.', ',')} ${c.target}` },
      e,
      { source: `${f.source.replace('.', ',')} ${g.source}`, target: `${f.target} ${g.target}` },
      h,
    ];
    const document = joined(expected.toSpliced(2, 0, { source: d.source }), ' ');
    const pairs = alignSentences([document]);
    expect(textsOf(pairs)).toEqual(expected);
    for (const { target, starts } of pairs)
      expect(document.target.startsWith(target, starts.target)).toBe(true);
  });

  it('never joins two lines', () => {
    const [a, b] = sentencesOf(2, { shared: 1 });
    const pairs = alignSentences(
      [{ source: `${a.source}\n${b.source}`, target: `${a.target.replace('.', ',')} ${b.target}` }],
      { threshold: 0 },
    );
    expect(pairs).toHaveLength(1);
    expect([a.source, b.source]).toContain(pairs[0].source);
  });

  it('uses a dictionary, or a learnt lexicon, where spelling and length say nothing', () => {
    const whole = sentencesOf(100, { shared: 0, words: 8 });
    const sentences = withGaps(whole);
    const wordsOf = (side) => whole.flatMap((pair) => pair[side].slice(0, -1).split(' '));
    const dictionary = { source: wordsOf('source'), target: wordsOf('target') };
    expect(shareFound(alignSentences([joined(sentences)]), sentences)).toBeLessThan(0.8);
    expect(shareFound(alignSentences([joined(sentences)], { dictionary }), sentences)).toBeGreaterThan(0.97);
    const learn = () => ({
      source: dictionary.source.map((word) => word.toLowerCase()),
      target: dictionary.target.map((word) => word.toLowerCase()),
    });
    expect(
      shareFound(
        alignSentences([joined(sentences), joined(whole)], { learn }).filter(
          ({ document }) => document === 0,
        ),
        sentences,
      ),
    ).toBeGreaterThan(0.97);
  });

  it('finds its way past a missing chapter of a long document', () => {
    const sentences = sentencesOf(1200, { shared: 0.5 }).map((pair, at) =>
      at >= 200 && at < 600 ? { source: pair.source } : pair,
    );
    expect(shareFound(alignSentences([joined(sentences)], { passes: 1 }), sentences)).toBeGreaterThan(0.97);
  });

  it('gives the same for any order of the documents and any number of threads', () => {
    const documents = Array.from({ length: 12 }, (_, seed) => joined(withGaps(sentencesOf(10, { seed }))));
    const team = createTeam({ threads: 2 });
    const reversed = alignSentences(documents.toReversed(), {}, { ...defaultContext, team });
    team.close();
    const restored = reversed
      .map((pair) => ({ ...pair, document: 11 - pair.document }))
      .sort((a, b) => a.document - b.document);
    expect(restored).toEqual(alignSentences(documents));
  });

  it('drops repeats and untranslated copies when asked', () => {
    const [a, b] = sentencesOf(2, { words: 12 });
    const copy = { source: 'Isogloss 2: constructor', target: 'ISOGLOSS 2 : constructor' };
    const documents = [joined([a, copy]), joined([a, b])];
    expect(textsOf(alignSentences(documents, { dropRepeats: true }))).toEqual([a, copy, b]);
    expect(textsOf(alignSentences(documents, { dropCopies: true }))).toEqual([a, a, b]);
  });

  it('copes with nothing, and refuses bad options and what would not fit', () => {
    expect(alignSentences([])).toEqual([]);
    expect(
      alignSentences([
        { source: '', target: 'Seul.' },
        { source: ' \n', target: '' },
      ]),
    ).toEqual([]);
    expect(alignSentences([{ source: '---', target: '---' }], { threshold: 0 })[0].score).toBeGreaterThan(0);
    expect(() => alignSentences([], { threshold: 2 })).toThrow(/threshold/);
    expect(() =>
      alignSentences([{ source: 'One.', target: 'Un.' }], {}, { ...defaultContext, memory: 10 }),
    ).toThrow(/memory/);
  });
});
