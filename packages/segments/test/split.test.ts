import { splitSentences } from '@isogloss/segments';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

describe('splitSentences', () => {
  it.each([
    ['en', 'Dr. Li paid $3.50, e.g. Monday.| He left!| "Why?" she asked.| See No. 5.'],
    ['en', '1. Ask J. R. Smith.| "Go."| (Now.)| Open a.b.txt; Save it.'],
    ['fr', 'Il dit : « Viens ! »| Élise arrive…| M. Roy aussi.'],
    ['fr', '« Il est dans l’eau ! », explique Chad.| Tous regardent.'],
    ['fr', 'Voir « Quel contrôle ?  ».| Et Slackware/... ?| Lisez (« Pourquoi ?  ») ce texte.'],
    ['de', 'Am 3. Oktober kam z. B. Anna.| Sie blieb.'],
    ['ja', '「行く。」と言った。|本当？|はい！'],
    ['zh', '他说：“好。”|我们走了。'],
    ['hi', 'वह आया।| वह गया।'],
    ['ar', 'هل جاء؟| نعم.'],
    ['el', 'Ήρθε;| Ναι.'],
    ['el', 'Είναι η αποβάθρα 4;| Έχει το τρένο WiFi;| Ναι.'],
    ['am', 'እሁድ ዝግ ነን፡፡| ልጆች 5 መጻሕፍት መዋስ ይችላሉ::| እሁድ ዝግ ነን።'],
    ['hy', 'Կիրակի օրը փակ ենք:| Քարտն արժե տարեկան 300:'],
    ['bo', 'གཟའ་ཉི་མར་སྒོ་བརྒྱབ་ཀྱི་ཡིན།| ཀློག་ཁང་ཡོད་རེད།'],
    ['hi', 'वह आया।|वह गया।'],
    ['ar', 'نحن مغلقون يوم الأحد.\u200f| تكلف البطاقة 300.'],
    ['ja', '朝九時に開きます．|本を5．5冊借りられます．'],
    ['zh', '林打开了窗户。|"下雪了！"|她没有起床。|“冷吗？”'],
    ['en', 'It was built.[1]| A fire came.[2]| Varga et al. (2011) agree . . . for now.'],
    ['en', 'B.4.7. Checking the level at Bluefern Inc. (“Owner”)'],
    ['en', 'Debian 5.0 came in 2009.| Table 2.6 lists it.'],
    ['en', 'the library opens at nine.| we are closed on sunday.'],
    ['deu', 'Sie feiert ihr 750. Jubiläum mit 14 Mio. Euro.| Alle kommen.'],
    ['nl', "De winkel is open.| 's Avonds is hij gesloten."],
    ['pl', 'Szkoła im. Kopernika stoi przy ul. Długiej.| Jest duża.'],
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
