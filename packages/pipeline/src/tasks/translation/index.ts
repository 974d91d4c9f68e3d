export { mosesLines } from '@isogloss/lexicon';
export { evaluateTranslator } from './evaluate.js';
export {
  type LexiconOptions,
  lexiconTable,
  type PhraseOptions,
} from './lexicon.js';
export type { TranslationModel } from './model.js';
export { loadTranslator, saveTranslator } from './storage.js';
export type { TranslatorOptions } from './train.js';
