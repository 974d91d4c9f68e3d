// Training, search and alignment. Nothing that this file imports, however indirectly, is Node's.

export {
  findLanguages,
  keepLanguage,
  LanguageSorter,
  orderByLanguage,
  sortByLanguage,
} from '@isogloss/corpus';
export type { Alignment, Conclusion, Duplicate, Match } from './align/alignment.js';
export type { AlignOptions, PairKind } from './align/options.js';
export { duplicateTable, matchTable } from './align/tables.js';
export {
  type AlignJobOptions,
  type AlignResult,
  align,
} from './api/align.js';
export { type CleanOptions, clean } from './api/clean.js';
export {
  type Evaluation,
  type Model,
  modelFromBytes,
  type Retrieval,
} from './api/model.js';
export { reviewOf } from './api/review/review-of.js';
export { train } from './api/train.js';
export type { DocumentInput, Many, PairInput } from './inputs/documents.js';
export type { AbortOptions, EncoderOptions, RunOptions } from './inputs/run-options.js';
export type { Method, NamedMethod, ResolvedMethod } from './model/methods/method.js';
export { modelRegistry } from './model/registry.js';
export type { MethodOptions, TrainOptions } from './model/training/train.js';
export {
  type CollectionIndex,
  type IndexOptions,
  indexFromBytes,
  indexToBytes,
} from './search/collection-index.js';
export type { EmbedOptions } from './search/embed.js';
export type { ExplainOptions, Explanation, ScorePart, TermPair } from './search/explain.js';
export type { Hit, SearchOptions, SearchResult } from './search/search.js';
export type { Cleaning, CleanRow } from './tasks/cleaning/sorting.js';
export * from './tasks/sentences/index.js';
