import type { Tokenizer } from '../kinds/tokenizer.js';
import { ensure } from './assert.js';

const TEXTS = [
  ['en', 'The constructor built 12 bridges.\r\nIt was __proto__, really!'],
  ['fr', "L'été dernier, à Besançon"],
  ['ja', '東京でデータを調べた 🙂'],
  ['ko', '한국어 문서'],
  ['hi', 'हिन्दी में लिखा'],
  ['xx', 'a lone surrogate \ud83d'],
];

export function checkTokenizer(tokenizer: Tokenizer): void {
  const same = (a: readonly string[], b: readonly string[]): boolean =>
    JSON.stringify(a) === JSON.stringify(b);
  ensure(same(tokenizer.tokenize('', 'en'), []), 'an empty text must have no words');
  ensure(tokenizer.tokenize(TEXTS[0][1], 'en').length > 0, 'it must find words in a sentence');
  for (const [language, text] of TEXTS) {
    const words = tokenizer.tokenize(text, language);
    ensure(
      words.every((word) => typeof word === 'string' && word !== ''),
      'every word must be a string that is not empty',
    );
    ensure(same(words, tokenizer.tokenize(text, language)), 'it must give the same words each time');
    ensure(
      same(words, tokenizer.tokenize(text.normalize('NFD'), language)),
      'composed and decomposed text must give the same words, as after `text.normalize()`',
    );
    if (tokenizer.scan === undefined) continue;
    const spans: string[] = [];
    tokenizer.scan(text, language, (within, start, end) => spans.push(within.slice(start, end)));
    ensure(same(words, spans), '`scan` must visit the words that `tokenize` returns');
  }
}
