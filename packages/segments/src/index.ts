export {
  alignSentences,
  alignTexts,
  alignTextsWith,
  type SentencePair,
  type TextAlignment,
  translationEvidence,
} from './align-sentences.js';
export type { Encode } from './encode.js';
export { repeatKey } from './filters.js';
export type { TranslationEvidence } from './line-up.js';
export { type SentenceOptions, type SentenceSettings, sentenceSettings } from './options.js';
export type { SentenceRow } from './rows.js';
export type { LineKind } from './text/layout.js';
export { type SentenceSpan, splitSentences } from './text/split-sentences.js';
