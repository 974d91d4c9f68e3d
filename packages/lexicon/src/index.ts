export { type AlignWordsOptions, alignWords } from './align-words.js';
export { type LearnDictionaryOptions, learnDictionary } from './learn-dictionary.js';
export { linksOf } from './links.js';
export { mosesLines } from './moses.js';
export { buildPhraseTable, type PhraseTableOptions } from './phrase-table.js';
export type { WordLink } from './symmetrize.js';
