export { findTopics, type Topic, type TopicOptions } from './find-topics.js';
export { type Summary, summarizeDocuments } from './summarize-documents.js';
export type { TopicSetting, WeightedWord } from './views.js';
