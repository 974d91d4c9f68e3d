// The way from a model's bytes to a search. Nothing that this file imports, however indirectly, is Node's.
export type { DocumentInput, Many, PairInput } from './inputs.js';
export type { Method, NamedMethod, ResolvedMethod } from './methods/method.js';
export type { Alignment, AlignOptions, Match } from './model/alignment.js';
export {
  type CollectionIndex,
  type IndexOptions,
  indexFromBytes,
  indexToBytes,
} from './model/collection-index.js';
export type { EmbedOptions } from './model/embed.js';
export type { ExplainOptions, Explanation, ScorePart, TermPair } from './model/explain.js';
export {
  type Evaluation,
  type Model,
  modelFromBytes,
  type Retrieval,
  type RunOptions,
} from './model/model.js';
export type { Hit, SearchOptions, SearchResult } from './model/search.js';
export { modelRegistry } from './model-registry.js';
