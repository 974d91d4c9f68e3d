import { describe, expect, test } from 'vitest';
import {
  findLanguages,
  keepLanguage,
  loadLanguageIdentifier,
  orderByLanguage,
  sortByLanguage,
} from '../src/index.js';

const EN =
  'The ferry leaves the northern pier every morning and reaches the island about forty minutes later. ';
const DE =
  'Die Fähre verlässt den nördlichen Anleger jeden Morgen und erreicht die Insel etwa vierzig Minuten später. ';

describe('identifying', async () => {
  const { identify, labelOf } = await loadLanguageIdentifier();

  test('a sentence is sure, a word is not, and numbers have no language', () => {
    expect(identify(DE)).toEqual({ language: 'de', isSure: true });
    expect(identify(DE.normalize('NFD'))).toEqual(identify(DE));
    expect(identify('Installation')?.isSure).toBe(false);
    expect(identify('12.5 %')).toBeUndefined();
    expect(identify('')).toBeUndefined();
  });

  test('a document is judged by all of it, and a half-translated one is not English', () => {
    expect(identify(DE.repeat(3) + EN.repeat(300))?.language).toBe('en');
    expect(identify(EN.repeat(200) + DE.repeat(200))).toEqual({ language: 'de', isSure: true });
  });

  test('tags in any spelling', () => {
    expect(['DEU', 'ger', 'de_AT', 'zh-Hant', 'nb', 'tl', 'oc', 'sr-Latn', '?'].map(labelOf)).toEqual([
      ...['de', 'de', 'de', 'zh', 'no', 'fil'],
      ...[undefined, undefined, undefined],
    ]);
  });
});

const FR =
  'Le ferry quitte la jetée nord chaque matin et atteint la petite île environ quarante minutes plus tard. ';
const OC = 'Lo batèl daissa lo pòrt cada matin e arriba a la pichona illa unas quaranta minutas mai tard. ';

const documents = (texts) => Object.entries(texts).map(([id, text]) => ({ id, url: id, text }));
const idsOf = (some) => some.map(({ id }) => id);

describe('a mixed collection', () => {
  test('is dealt out; another language is set aside, and a doubtful text is not', async () => {
    const notes = [];
    const mixed = documents({ a: DE, b: EN, c: FR, d: 'Fahrplan', 'e.de.txt': '12' });
    const sorted = await sortByLanguage(mixed, ['eng', 'de_AT'], (note) => notes.push(note));
    expect(sorted.map(idsOf)).toEqual([['b'], ['a', 'd', 'e.de.txt']]);
    expect(notes[0]).toBe('Set aside 1 document in French (fr): c');
  });

  test('gives an unknown language what is left, and varieties go by name', async () => {
    expect((await sortByLanguage(documents({ a: OC, b: EN }), ['en', 'oc'])).map(idsOf)).toEqual([
      ['b'],
      ['a'],
    ]);
    const varieties = documents({ 'a.fr-CA.md': FR, 'a.fr_FR.md': FR });
    expect((await sortByLanguage(varieties, ['fr-FR', 'fr-CA'])).map(idsOf)).toEqual([
      ['a.fr_FR.md'],
      ['a.fr-CA.md'],
    ]);
    await expect(sortByLanguage(documents({ a: EN }), ['en', 'de'])).rejects.toThrow(/No document.*German/);
  });

  test('has its two languages found, and a third is asked about', async () => {
    expect(await findLanguages([documents({ a: DE, b: DE, c: EN })])).toEqual(['en', 'de']);
    await expect(findLanguages([documents({ a: DE, b: FR, c: EN })])).rejects.toThrow(/--langs de,en,fr/);
  });
});

describe('a collection for each language', () => {
  test('a mostly untranslated side is still found', async () => {
    const sides = [documents({ a: EN, b: EN, c: DE }), documents({ a: EN })];
    expect(await findLanguages(sides)).toEqual(['de', 'en']);
  });

  test.each([
    [[EN, DE], ['en', 'de'], [0, 1], /^$/],
    [[DE, EN], ['en', 'de'], [1, 0], /swapped/],
    [[OC, EN], ['en', 'oc'], [1, 0], /swapped/],
    [[EN, OC], ['en', 'oc'], [0, 1], /^$/],
    [[EN, EN], ['en', 'de'], [0, 1], /German \(de\) seems to be mostly English/],
    [[FR, EN, DE], ['en', 'de', 'fr'], [1, 2, 0], /swapped/],
  ])('sides in the wrong order are turned round (%#)', async (texts, languages, order, note) => {
    const notes = [];
    const sides = texts.map((text) => documents({ a: text }));
    expect(await orderByLanguage(sides, languages, (each) => notes.push(each))).toEqual(order);
    expect(notes.join()).toMatch(note);
  });

  test("a side keeps the other's language and the doubtful, and all if its own is unknown or absent", async () => {
    const side = documents({ a: DE, b: EN, c: FR, d: 'Bonjour' });
    expect(idsOf(await keepLanguage(side, 'de', ['en']))).toEqual(['a', 'b', 'd']);
    for (const language of ['oc', 'ja']) expect(await keepLanguage(side, language, ['en'])).toEqual(side);
  });
});
