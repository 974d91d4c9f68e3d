import { describe, expect, test } from 'vitest';
import { loadLanguageIdentifier } from '../src/index.js';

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
