import { splitSentences } from '@isogloss/segments';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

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
