import { defaultContext, definePlugin, seededRandom } from '@isogloss/core';
import { checkPlugin, samplePairs } from '@isogloss/core/testing';
import { bm25, corpusPlugins, createBatch, defineWeighting, tfidf, words } from '@isogloss/corpus';
import { createTeam } from '@isogloss/threads';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const batchOf = (texts, language = 'en', more = {}, context = defaultContext) =>
  createBatch(
    texts.map((text, index) => ({ id: String(index), text })),
    { language, ...more },
    context,
  );

/** A row as [term, value] pairs, with a hashed column's number as its term. */
function rowOf({ terms }, { offsets, indices, values }, row = 0) {
  const columns = indices.subarray(offsets[row], offsets[row + 1]);
  return new Map(Array.from(columns, (column, at) => [terms[column] ?? column, values[offsets[row] + at]]));
}

function countsOf(text, options, language = 'en') {
  const batch = batchOf([text], language);
  const vectorizer = tfidf.create(options).fit([batch]);
  return Object.fromEntries(rowOf(vectorizer, vectorizer.count(batch)));
}

test.each(corpusPlugins)('$name conforms', (plugin) => checkPlugin(plugin));
test.each(['stem', 'bigram', 'gram'])('tfidf conforms with hashed %ss', (unit) =>
  checkPlugin(tfidf, { options: { unit, unseen: 'hash', buckets: 7, minDocuments: 2, stopWords: true } }),
);

describe('words', () => {
  const { tokenize } = words.create();

  test.each([
    ['fr', "L'ÉTÉ, c’est ﬁni: 3,5 km", 'l été c est fini 3 5 km'],
    ['de', 'Silben\u00adtrennung\u200bzwei\u00a0drei', 'silbentrennung zwei drei'],
    ['tr-TR', 'İSTANBUL IRMAK', 'istanbul ırmak'],
    ['en', 'İstanbul IRMAK', 'istanbul irmak'],
    ['zh', '我爱北京。Linux好', '我爱 爱北 北京 linux 好'],
    ['ja', 'ｻｰﾊﾞｰ、２０２０年、𠮷野家', 'サー ーバ バー 2020 年 𠮷野 野家'],
    ['ko', 'Linux에서 한국어를', 'linux 에서 한국어를'],
    ['hi', 'हिन्दी में १९४७।', 'हिन्दी में 1947'],
    ['ar', 'كَتَبَ الكتـــاب ٢٠٢٤', 'كتب الكتاب 2024'],
    ['he', 'שָׁלוֹם', 'שלום'],
    ['th', 'ที่นี่ดีมาก ๑๒', 'ที่นี่ดี นี่ดีม ดีมา มาก 12'],
    ['lo', 'ພາສາ', 'ພາສ າສາ'],
    ['km', 'ភាសាខ្មែរ', 'ភាសាខ្ សាខ្មែ ខ្មែរ'],
    ['my', 'မြန်မာစာ။', 'မြန်မာ န်မာစာ'],
    ['en', '\u0301a ❤️ 🙂 b\ud83d', 'a b'],
  ])('%s: %s', (language, text, expected) => {
    expect(tokenize(text, language)).toEqual(expected.split(' '));
  });

  test('composed and decomposed text are equal', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => {
        expect(tokenize(text.normalize('NFD'), 'tr')).toEqual(tokenize(text.normalize('NFC'), 'tr'));
      }),
    );
  });

  test('dictionary words survive the cuts in a long run', () => {
    const segmenting = words.create({ unspaced: 'dictionary' });
    expect(segmenting.tokenize('ภาษาไทย'.repeat(200), 'th')).toEqual(Array(200).fill(['ภาษา', 'ไทย']).flat());
  });
});

describe('batches', () => {
  const spelt = ({ tokens: { terms, ids, offsets } }, d) =>
    Array.from(ids.subarray(offsets[d], offsets[d + 1]), (id) => terms[id]);

  test('hold the words of each document', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' })), (texts) => {
        const batch = batchOf(texts);
        expect(texts.map((_, d) => spelt(batch, d))).toEqual(texts.map(batch.tokenize));
        expect(new Set(batch.tokens.terms).size).toBe(batch.tokens.terms.length);
      }),
    );
  });

  test('are the same when threads share a large one', async () => {
    const random = seededRandom(1);
    const texts = Array.from({ length: 900 }, () =>
      `w${random.integer(500)} w${random.integer(50)}`.padEnd(10_000),
    );
    const team = createTeam({ threads: 2 });
    const { tokens } = batchOf(texts, 'en', {}, { ...defaultContext, team });
    await team.close();
    const small = batchOf(texts.map((text) => text.trim())).tokens;
    expect([tokens.terms, [...tokens.ids], [...tokens.offsets]]).toEqual([
      small.terms,
      [...small.ids],
      [...small.offsets],
    ]);
  });

  test('take any tokenizer, and name one that fails', () => {
    const using = (tokenize) => ({
      tokenizer: {
        plugin: definePlugin('tokenizer', { name: 'mine', create: () => ({ tokenize }) }),
        options: {},
      },
    });
    expect(
      spelt(
        batchOf(
          ['A|b c'],
          'en',
          using((text) => text.split('|')),
        ),
        0,
      ),
    ).toEqual(['A', 'b c']);
    expect(() =>
      batchOf(
        ['a'],
        'en',
        using(() => undefined),
      ),
    ).toThrow(/tokenizer "mine" failed/);
  });
});

describe('terms', () => {
  test('grams ignore accents, and are shorter in dense scripts', () => {
    expect(countsOf('Été ete a', { unit: 'gram' })).toEqual({ ' ete': 2, 'ete ': 2, ' a ': 1 });
    expect(countsOf('北京人 好', { unit: 'gram' })).toEqual({ 北: 1, 京: 2, 人: 1, 北京: 1, 京人: 1, 好: 1 });
    expect(countsOf('한국', { unit: 'gram' })).toEqual({ 한: 1, 국: 1, 한국: 1 });
  });

  test('stems are five letters, and numbers stay whole', () => {
    expect(countsOf('Européen european 1234567', { unit: 'stem' })).toEqual({ europ: 2, 1234567: 1 });
  });

  test('bigrams stay inside a document', () => {
    expect(countsOf('a b a b c', { unit: 'bigram' })).toEqual({ 'a b': 2, 'b a': 1, 'b c': 1 });
    expect(tfidf.create({ unit: 'bigram' }).fit([batchOf(['a b', '', 'c', 'd e'])]).terms).toEqual([
      'a b',
      'd e',
    ]);
  });

  test.each([
    [{}, 'all constructor b c'],
    [{ minDocuments: 2 }, 'all constructor b'],
    [{ maxShare: 0.75 }, 'constructor b c'],
    [{ skipCommonest: 2 }, 'b c'],
    [{ skipCommonest: 1, maxTerms: 2 }, 'constructor b'],
  ])('pruning by %j', (options, expected) => {
    const batch = batchOf(['c all', 'b all constructor', 'all b constructor', 'constructor all']);
    expect(tfidf.create(options).fit([batch]).terms).toEqual(expected.split(' '));
  });

  test.each(['en', 'en-US', 'EN_gb', 'eng'])('%s has the English stop words', (language) => {
    expect(countsOf('The house and the sea', { stopWords: true }, language)).toEqual({ house: 1, sea: 1 });
  });

  test.each(['xx', 'constructor'])('%s has no list, and loses its commonest words', (language) => {
    const batch = batchOf(
      Array.from({ length: 60 }, (_, index) => `ta w${index}`),
      language,
    );
    const { terms } = tfidf.create({ stopWords: true }).fit([batch]);
    expect([terms.length, terms.includes('ta')]).toEqual([60, false]);
  });

  test('a shared vocabulary pools both languages, and prunes within each', () => {
    const batches = [batchOf(['the paris', 'the sea']), batchOf(['le paris', 'le mer'], 'fr')];
    expect(tfidf.create({ maxShare: 0.5 }).fit(batches).terms).toEqual(['paris', 'mer', 'sea']);
  });

  test('the order of the documents does not matter', () => {
    const texts = samplePairs(40).map(({ source }) => source.text);
    const fit = (given) =>
      tfidf
        .create({ maxTerms: 70 })
        .fit([batchOf(given)])
        .save();
    expect(fit(texts.toReversed())).toEqual(fit(texts));
  });
});

describe('weights', () => {
  const training = batchOf(['a b', 'a c c', 'a b d']);
  const idf = (frequency) => Math.log(4 / (frequency + 0.5));
  const unit = (...values) => values.map((value) => expect.closeTo(value / Math.hypot(...values), 6));
  const weigh = (weighting, text) => {
    const vectorizer = weighting.fit([training]);
    return [...rowOf(vectorizer, vectorizer.transform(batchOf([text]))).values()];
  };

  test('tfidf', () => {
    expect(weigh(tfidf.create(), 'b c c c new')).toEqual(unit(idf(2), 2 * idf(1)));
  });

  test('bm25', () => {
    const saturated = (count) => (2.2 * count) / (count + 1.2 * (0.25 + (0.75 * 4) / (8 / 3)));
    expect(weigh(bm25.create(), 'b c c c')).toEqual(unit(saturated(1) * idf(2), saturated(3) * idf(1)));
  });

  test('new terms are hashed with the weight of an unseen term, and terms too common are not', () => {
    expect(weigh(tfidf.create({ unseen: 'hash', maxShare: 0.9 }), 'a b new')).toEqual(unit(idf(2), idf(0)));
  });

  test('terms that share a bucket add up', () => {
    const vectorizer = tfidf.create({ unseen: 'hash', buckets: 1 }).fit([]);
    const counts = vectorizer.count(batchOf(['x y y', '', 'y z']));
    expect([[...counts.offsets], [...counts.values]]).toEqual([
      [0, 1, 1, 2],
      [3, 2],
    ]);
  });

  test.each([tfidf, bm25])('$name finds shared spelling with no training documents', (plugin) => {
    const vectorizer = plugin
      .create({ unit: 'gram', unseen: 'hash', maxShare: 0.5 })
      .fit([batchOf([]), batchOf([], 'fr')]);
    const [a, b] = [batchOf(['Geneve']), batchOf(['Genève'], 'fr')].map((batch) =>
      rowOf(vectorizer, vectorizer.transform(batch)),
    );
    expect(a).toEqual(b);
    expect([...a.values()]).toEqual(unit(1, 1, 1, 1, 1));
  });

  test("a third party's weighting is its formula", async () => {
    const define = (name, global) => defineWeighting({ name, scheme: () => ({ local: () => 1, global }) });
    await checkPlugin(define('binary', () => 1));
    expect(weigh(define('binary', () => 1).create(), 'a c c')).toEqual(unit(1, 1));
    expect(() => weigh(define('broken', () => Number.NaN).create(), 'a')).toThrow(/weighting "broken"/);
  });

  test('a damaged state is refused', () => {
    const state = tfidf.create().fit([training]).save();
    expect(() => tfidf.create().restore({ ...state, terms: ['a'] })).toThrow(/saved data/);
  });
});
