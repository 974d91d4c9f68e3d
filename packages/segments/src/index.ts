export {
  alignSentences,
  type SentenceOptions,
  type SentencePair,
  type SentenceSettings,
} from './align-sentences.js';
export { repeatKey } from './filters.js';
export { type SentenceSpan, splitSentences } from './split-sentences.js';
