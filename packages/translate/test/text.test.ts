import { checkPlugin } from '@isogloss/core/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { learnTypography, restoreTypography, splitWords, translatorPlugins } from '../src/index.js';
import { cutIntoPieces } from '../src/text/cut.js';

test.each(translatorPlugins)('$name conforms', (plugin) => checkPlugin(plugin), 30_000);

describe('splitWords', () => {
  test.each([
    ["L'Europe, c’est l' avenir !", "l' europe , c' est l' avenir !"],
    ['(A5-0123/2000) : 12,5 % à 10:30...', '( a5-0123/2000 ) : 12,5 % à 10:30 ...'],
    ['sous-sol - oui', 'sous \u2010 sol - oui'],
    [
      'See https://example.org/a?b=1, or me@example.org.',
      'see https://example.org/a?b=1 , or me@example.org .',
    ],
    ['Fin.Début', 'fin . début'],
    ['e\u0301te\u0301 नमस्ते 👍🏽', 'été नमस्ते 👍🏽'],
    ['東京はABCです。', '東京 は abc です 。'],
  ])('%s', (text, expected) => expect(splitWords(text, 'fr').join(' ')).toBe(expected));

  test('knows the Turkish i', () => expect(splitWords('İLK ILIK', 'tr-TR')).toEqual(['ilk', 'ılık']));

  test('loses nothing but white space and case', () => {
    const text = fc
      .array(fc.constantFrom(..."ab1 .,-'(/@:東のー。́\t"), { maxLength: 30 })
      .map((letters) => letters.join(''));
    fc.assert(
      fc.property(text, (given) => {
        expect(splitWords(given, 'en').join('').replaceAll('\u2010', '-')).toBe(
          given.normalize().replace(/\s/g, ''),
        );
      }),
    );
  });
});

describe('typography', () => {
  const rewrite = (texts, language, text, original = 'X') => {
    const saved = structuredClone(learnTypography(texts, { source: 'en', target: language }).save());
    return restoreTypography(saved).write(splitWords(text, language), original);
  };

  test.each([
    [
      'en',
      ['The Member States (all of them) say "no", i.e. never.', 'He states a well-known fact. It is so!'],
    ],
    ['fr', ["L'Europe dit : « oui » !", 'Est-ce vrai ?']],
    ['de', ['Er sagt „ja“ zum Essen.', 'Wir essen, und das Essen ist gut.']],
    ['es', ['¿Es así? ¡Sí!']],
    ['tr', ['İlk gün ilk iş.']],
    ['ja', ['これは「東京」のABCです。']],
  ])('restores the case and spacing of %s', (language, texts) => {
    for (const text of texts) expect(rewrite(texts, language, text)).toBe(text);
  });

  test('spaces unseen marks by their kind', () => {
    expect(rewrite(['A b'], 'en', 'b [ b ] ; " b " & b-b ?')).toBe('B [b]; "b" & b-b?');
  });

  test('takes from the original the spelling of copies, and the first capital', () => {
    expect(rewrite(['Use the tool.'], 'en', 'use the mcguffin', 'prenez le McGuffin')).toBe(
      'use the McGuffin',
    );
    expect(rewrite(['Use the tool.'], 'en', 'iphone __proto__', 'Un iPhone')).toBe('iPhone __proto__');
    expect(rewrite(['Use the tool.'], 'en', 'use the tool', '道具')).toBe('Use the tool');
  });
});

test('a text is cut after sentences, then after clauses, then anywhere', () => {
  const cut = (text) => cutIntoPieces(splitWords(text, 'fr'));
  expect(cut('M. Brie parle. (Quoi ?!) Oui').map((words) => words.join(' '))).toEqual([
    'm . brie parle .',
    '( quoi ? ! )',
    'oui',
  ]);
  expect(cut(`${'a '.repeat(29)}, ${'b '.repeat(70)}`).map(({ length }) => length)).toEqual([30, 50, 20]);
  expect(cut('')).toEqual([]);
});
