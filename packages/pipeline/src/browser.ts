// The way from a model's bytes to a search. Nothing that this file imports, however indirectly, is Node's.

export type { Alignment, AlignOptions, Match } from './align/alignment.js';
export {
  type Evaluation,
  type Model,
  modelFromBytes,
  type Retrieval,
  type RunOptions,
} from './api/model.js';
export type { DocumentInput, Many, PairInput } from './inputs/documents.js';
export type { Method, NamedMethod, ResolvedMethod } from './model/methods/method.js';
export { modelRegistry } from './model/registry.js';
export {
  type CollectionIndex,
  type IndexOptions,
  indexFromBytes,
  indexToBytes,
} from './search/collection-index.js';
export type { EmbedOptions } from './search/embed.js';
export type { ExplainOptions, Explanation, ScorePart, TermPair } from './search/explain.js';
export type { Hit, SearchOptions, SearchResult } from './search/search.js';
