import { definePlugin, type FittedTranslator, parseState } from '@isogloss/core';
import { translateInPieces } from '../search/batches.js';
import { buildWordBook, openWordBook, type WordBook, wordBookSchema } from '../search/word-book.js';

export const word = definePlugin('translator', {
  name: 'word',
  description: 'Replaces each word with its best translation under IBM Model 1',
  module: import.meta.url,
  create: () => ({
    fit: (training) => fitted(buildWordBook(training)),
    restore: (state) => fitted(parseState(wordBookSchema, state)),
  }),
});

function fitted(words: WordBook): FittedTranslator {
  const codec = openWordBook(words);
  return {
    translate: (sentences) =>
      translateInPieces(sentences, codec, (sources) => sources.map(({ fallbacks }) => fallbacks)),
    describe: () => ({ words: words.best.length }),
    save: () => words,
  };
}
