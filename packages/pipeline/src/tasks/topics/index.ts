export type { Topic, TopicOptions } from './find-topics.js';
export type { Summary } from './summarize-documents.js';
export type { TopicSetting, WeightedWord } from './views.js';
