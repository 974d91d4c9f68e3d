import { defaultContext, seededRandom } from '@isogloss/core';
import { alignSentences, alignTexts, alignTextsWith, translationEvidence } from '@isogloss/segments';
import { createTeam } from '@isogloss/threads';
import { describe, expect, it } from 'vitest';
import { joined, sentencesOf, shareFound, textsOf, withGaps } from './made-up.js';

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

  it('joins two lines if they are sentences, and never if they are paragraphs', () => {
    const [a, b] = sentencesOf(2, { shared: 1 });
    const target = `${a.target.replace('.', ',')} ${b.target}`;
    const documents = [{ source: `${a.source}\n${b.source}`, target }];
    expect(textsOf(alignSentences(documents, { lines: 'sentences' }))).toEqual([
      { source: `${a.source} ${b.source}`, target },
    ]);
    const rows = alignSentences(documents, { threshold: 0, lines: 'paragraphs', keepUnpaired: true });
    expect(rows.map(({ source }) => source).filter(Boolean)).toEqual([a.source, b.source]);
  });

  it('pairs short lines where all are short', () => {
    const document = { source: 'One file', target: 'ملف واحد' };
    expect(textsOf(alignSentences([document]))).toEqual([document]);
  });

  it('starts again from another ratio of lengths if half of a side is missing', () => {
    const sentences = sentencesOf(160, { shared: 0 }).map(({ source, target }, at) =>
      at < 80 ? { source } : { source, target },
    );
    expect(shareFound(alignSentences([joined(sentences)]), sentences)).toBeGreaterThan(0.95);
  });

  it('learns a lexicon, or takes a dictionary, where spelling and length say nothing', () => {
    const whole = sentencesOf(100, { shared: 0, words: 8 });
    const sentences = withGaps(whole);
    const wordsOf = (side) => whole.flatMap((pair) => pair[side].slice(0, -1).split(' '));
    const dictionary = { source: wordsOf('source'), target: wordsOf('target') };
    const found = (options) => shareFound(alignSentences([joined(sentences)], options), sentences);
    expect(found({ passes: 1 })).toBeLessThan(0.8);
    expect(found({ passes: 1, dictionary })).toBeGreaterThan(0.97);
    expect(found({})).toBeGreaterThan(0.97);
    const scoresWith = (learn) =>
      alignSentences([joined(sentences)], { passes: 2, learn }).reduce((sum, { score }) => sum + score, 0);
    expect(scoresWith(() => dictionary)).toBeGreaterThan(scoresWith(undefined));
  });

  it('finds its way past a missing chapter of a long document', () => {
    const sentences = sentencesOf(1200, { shared: 0.5 }).map((pair, at) =>
      at >= 200 && at < 600 ? { source: pair.source } : pair,
    );
    expect(shareFound(alignSentences([joined(sentences)], { passes: 1 }), sentences)).toBeGreaterThan(0.97);
  });

  it('doubts documents that are no translations, alone and among others', () => {
    const documents = Array.from({ length: 8 }, (_, seed) => joined(sentencesOf(20, { seed })));
    const unrelated = {
      source: joined(sentencesOf(20, { seed: 8 })).source,
      target: joined(sentencesOf(20, { seed: 9 })).target,
    };
    expect(alignSentences([unrelated])).toEqual([]);
    expect(alignSentences([unrelated, unrelated, unrelated])).toEqual([]);
    const [wrong, ...right] = translationEvidence([unrelated, ...documents]);
    expect(wrong.probability).toBeLessThan(0.01);
    for (const { probability, coverage } of right)
      expect(Math.min(probability, coverage)).toBeGreaterThan(0.95);
  });

  it('finds the translated part of a book that is mostly not', () => {
    const sentences = sentencesOf(400, { shared: 0 }).map(({ source, target }, at) => ({
      source,
      target: at % 50 < 40 ? source : target.replace(/ ?(\w\w)\w+/g, ' $1').trim(),
    }));
    const [{ rows, copies }] = alignTexts([joined(sentences)], { dropCopies: true });
    expect(copies).toBe(320);
    expect(
      shareFound(
        rows,
        sentences.filter(({ source, target }) => source !== target),
      ),
    ).toBeGreaterThan(0.97);
  });

  it('lists unpaired sentences in their places, and counts them', () => {
    const sentences = withGaps(sentencesOf(28, { shared: 0.6, words: 10 }));
    const [{ rows, unpaired }] = alignTexts([joined(sentences)], { keepUnpaired: true });
    expect(textsOf(rows)).toEqual(sentences.map((pair) => ({ source: '', target: '', ...pair })));
    expect(unpaired).toEqual({ source: 4, target: 4 });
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

describe('anyOrder', () => {
  const crossed = (sentences) => ({
    source: joined(sentences).source,
    target: joined(sentences.map((_, at) => sentences[(at * 37) % sentences.length])).target,
  });

  it('finds mates wherever they stand, and lists every other sentence once', () => {
    const sentences = withGaps(sentencesOf(150));
    const document = crossed(sentences);
    const rows = alignSentences([document], { anyOrder: true, keepUnpaired: true });
    expect(shareFound(rows, sentences)).toBeGreaterThan(0.93);
    expect(shareFound(alignSentences([document]), sentences)).toBeLessThan(0.3);
    for (const side of ['source', 'target']) {
      const inPlace = rows.filter((row) => row[side]).sort((a, b) => a.starts[side] - b.starts[side]);
      expect(inPlace.map((row) => row[side]).join(' ')).toBe(document[side].replaceAll('\n', ' '));
      expect(inPlace.flatMap(({ sentences }) => sentences[side])).toEqual([
        ...document[side].split('\n').keys(),
      ]);
    }
  });

  it('joins a sentence that one side has split, and takes in no neighbour that has no mate', () => {
    const [a, b, c, d, e, f] = sentencesOf(6, { shared: 0.7, words: 9 });
    const split = { source: `${a.source.replace('.', ',')} ${b.source}`, target: `${a.target} ${b.target}` };
    const document = {
      source: [split.source, c.source, d.source, f.source].join(' '),
      target: [f.target, e.target, c.target, split.target].join(' '),
    };
    expect(textsOf(alignSentences([document], { anyOrder: true }))).toEqual([split, c, f]);
  });

  it('lists nothing for unrelated documents, and refuses those that are too long', () => {
    const [{ source }, { target }] = [8, 9].map((seed) => joined(sentencesOf(40, { seed, words: 12 })));
    expect(alignSentences([{ source, target }], { anyOrder: true })).toEqual([]);
    const long = 'A b.\n'.repeat(5001);
    expect(() => alignSentences([{ source: long, target: long }], { anyOrder: true })).toThrow(
      /5,001 and 5,001/,
    );
  });
});

describe('alignTextsWith', () => {
  const whole = sentencesOf(40, { shared: 0, words: 8 });
  const sentences = whole.map((pair, at) =>
    at === 20 ? { source: pair.source } : at === 30 ? { target: pair.target } : pair,
  );
  const noise = (seed) => {
    const random = seededRandom(seed);
    return Float32Array.from({ length: 32 }, () => random.normal());
  };
  const knowing = async (texts) =>
    texts.map((text) => noise(whole.findIndex(({ source, target }) => text === source || text === target)));

  it('settles by the vectors what lengths and words leave open', async () => {
    const options = { passes: 1 };
    const [{ rows }] = await alignTextsWith(knowing, [joined(sentences)], options);
    expect(shareFound(rows, sentences)).toBe(1);
    expect(shareFound(alignSentences([joined(sentences)], options), sentences)).toBeLessThan(0.8);
  });

  it('loses nothing by an encoder that knows nothing, and says so', async () => {
    const notes = [];
    const context = { ...defaultContext, note: (note) => notes.push(note) };
    const guessing = async (texts) => texts.map((_, at) => noise(at));
    expect(await alignTextsWith(guessing, [joined(sentences)], { passes: 1 }, context)).toEqual(
      alignTexts([joined(sentences)], { passes: 1 }),
    );
    expect(notes).toEqual([expect.stringContaining('no better than chance')]);
  });

  it('encodes no document that is settled without', async () => {
    const asked = [];
    const counting = (texts) => asked.push(...texts) && knowing(texts);
    await alignTextsWith(counting, [joined(sentencesOf(40, { shared: 1, seed: 2 })), joined(sentences)], {
      passes: 1,
    });
    expect(asked.toSorted()).toEqual(
      Object.values(joined(sentences))
        .flatMap((text) => text.split('\n'))
        .sort(),
    );
  });
});
