import {
  bothSides,
  type DenseMatrix,
  defaultContext,
  type FittedSignal,
  IsoglossError,
  type Pair,
  type Side,
  type Sides,
  type State,
} from '@isogloss/core';
import { decodeStored, encodeStored } from '@isogloss/formats/stored';
import type { Alignment } from '../align/alignment.js';
import { type AlignOptions, alignSchema } from '../align/options.js';
import { alignBy } from '../align/run.js';
import {
  collectDocuments,
  collectPairs,
  type DocumentInput,
  type Many,
  type PairInput,
} from '../inputs/documents.js';
import { checkKeys, keysOf, RUN_KEYS } from '../inputs/option-keys.js';
import { type AbortOptions, abortable, type EncoderOptions, type RunOptions } from '../inputs/run-options.js';
import type { ResolvedMethod } from '../model/methods/method.js';
import { modelRegistry } from '../model/registry.js';
import type { Scorer } from '../model/scorer.js';
import { fingerprintOf, MODEL_FORMAT, restoreScorer, stateOf } from '../model/storage.js';
import { VectorSupply } from '../model/vector-supply.js';
import {
  buildIndex,
  type CollectionIndex,
  INDEX_KEYS,
  type IndexOptions,
} from '../search/collection-index.js';
import { EMBED_KEYS, type EmbedOptions, embedDense } from '../search/embed.js';
import { EXPLAIN_KEYS, type ExplainOptions, type Explanation, explain } from '../search/explain.js';
import { rankMates, scoreKnown } from '../search/known-pairs.js';
import { SEARCH_KEYS, type SearchOptions, type SearchResult, search } from '../search/search.js';

export interface Retrieval {
  /** The share of queries whose mate ranks first, with no tie. */
  readonly accuracy: number;
  readonly mrr: number;
}

/** For each side as the queries. `pool` is the number of documents that a mate is ranked among. */
export type Evaluation = Sides<Retrieval> & { readonly pool: number };

/** A weighted list of fitted signals, for one pair of languages. */
export interface Model {
  readonly languages: Sides<string>;
  readonly method: ResolvedMethod;
  /** The signals that earned any weight, with a weight for each of their channels. */
  readonly signals: readonly {
    readonly name: string;
    readonly fitted: FittedSignal;
    readonly weights: readonly number[];
  }[];
  /** Tells models apart. An index names its model by it. */
  readonly fingerprint: string;
  /** Each query's best documents. A query's result never depends on the other queries. */
  search(
    queries: Many<DocumentInput>,
    collection: Many<DocumentInput> | CollectionIndex,
    options?: SearchOptions & AbortOptions,
  ): Promise<SearchResult[]>;
  /** One-to-one pairs, each with the probability that it is right. It is `align` with this model. */
  align(
    sources: Many<DocumentInput>,
    targets: Many<DocumentInput>,
    options?: AlignOptions,
  ): Promise<Alignment>;
  index(collection: Many<DocumentInput>, options?: IndexOptions & AbortOptions): Promise<CollectionIndex>;
  /** Each pair's score, as `search` gives it. */
  score(pairs: Many<PairInput>): Promise<number[]>;
  explain(pairs: Many<PairInput>, options?: ExplainOptions): Promise<Explanation[]>;
  /** For each side as the queries, the rank of each mate, from 1. A tie never counts as a win. */
  ranks(pairs: Many<PairInput>): Promise<Sides<Int32Array>>;
  evaluate(pairs: Many<PairInput>): Promise<Evaluation>;
  /** A row for each document. Dot products across the two sides approximate the score. */
  embed(documents: Many<DocumentInput>, side: Side, options?: EmbedOptions): Promise<DenseMatrix>;
  /** What it holds, for people to read. The keys may change. */
  describe(): Record<string, string | number>;
  toBytes(): Promise<Uint8Array>;
}

/** A model keeps the runtime that it was trained or loaded with. */
const NO_RUNTIME = { runtime: false };

const scorers = new WeakMap<Model, Scorer>();

export function scorerOf(model: Model): Scorer {
  const scorer = scorers.get(model);
  if (scorer === undefined)
    throw new IsoglossError('usage', 'This is not a model that `train` or `loadModel` gave.');
  return scorer;
}

export function modelOf(scorer: Scorer): Model {
  const { data, setting } = scorer;
  const supply = (): Promise<VectorSupply> => VectorSupply.open(setting, scorer.choices);
  const prepared = async (pairs: Many<PairInput>): Promise<Pair[]> =>
    (await supply()).pairs(await collectPairs(pairs));
  const model: Model = {
    languages: setting.languages,
    method: data.method,
    signals: data.signals.map(({ choice, fitted, weights }) => ({ name: choice.name, fitted, weights })),
    fingerprint: fingerprintOf(scorer),
    async search(queries, collection, { signal, ...options } = {}) {
      checkKeys('model.search', options, SEARCH_KEYS, NO_RUNTIME);
      return abortable(setting.context, signal, (context) =>
        search(scorer.withContext(context), queries, collection, options),
      );
    },
    async align(source, target, options = {}) {
      checkKeys('model.align', options, keysOf(alignSchema), NO_RUNTIME);
      const { matches, belowThreshold, unmatched } = await alignBy(scorer, { source, target }, options);
      return { matches, belowThreshold, unmatched };
    },
    async index(collection, { signal, ...options } = {}) {
      checkKeys('model.index', options, INDEX_KEYS, NO_RUNTIME);
      return abortable(setting.context, signal, (context) =>
        buildIndex(scorer.withContext(context), collection, options),
      );
    },
    score: async (pairs) => scoreKnown(scorer, await prepared(pairs)),
    async explain(pairs, options = {}) {
      checkKeys('model.explain', options, EXPLAIN_KEYS, NO_RUNTIME);
      return explain(scorer, await prepared(pairs), options);
    },
    ranks: async (pairs) => rankMates(scorer, await prepared(pairs)),
    evaluate: async (pairs) => evaluationOf(await model.ranks(pairs)),
    async embed(documents, side, options = {}) {
      checkKeys('model.embed', options, EMBED_KEYS, NO_RUNTIME);
      const given = await collectDocuments(documents);
      return embedDense(scorer, await (await supply()).documents(given, side), side, options);
    },
    describe: () => describe(scorer),
    toBytes: () => encodeStored({ ...MODEL_FORMAT, state: stateOf(scorer) }),
  };
  scorers.set(model, scorer);
  return model;
}

export function restoreModel(
  state: State,
  { registry = modelRegistry, context = defaultContext, encoder }: RunOptions & EncoderOptions,
): Model {
  return modelOf(restoreScorer(state, registry, context, encoder));
}

/** Needs nothing of Node's. It runs on the calling thread unless the context has a team. */
export async function modelFromBytes(
  bytes: Uint8Array | ArrayBufferLike,
  options: RunOptions & EncoderOptions = {},
): Promise<Model> {
  checkKeys('modelFromBytes', options, { ...RUN_KEYS, encoder: true });
  return restoreModel((await decodeStored(bytes, MODEL_FORMAT)).state, options);
}

function evaluationOf(ranks: Sides<Int32Array>): Evaluation {
  const pool = ranks.source.length;
  if (pool === 0) throw new IsoglossError('input', 'There are no pairs to evaluate on.');
  const mean = (side: Side, worth: (rank: number) => number): number =>
    ranks[side].reduce((sum, rank) => sum + worth(rank), 0) / pool;
  return {
    pool,
    ...bothSides((side) => ({
      accuracy: mean(side, (rank) => Number(rank === 1)),
      mrr: mean(side, (rank) => 1 / rank),
    })),
  };
}

function describe(scorer: Scorer): Record<string, string | number> {
  const { data, setting, channels, labels } = scorer;
  return Object.fromEntries([
    ['languages', `${setting.languages.source},${setting.languages.target}`],
    ['fingerprint', fingerprintOf(scorer)],
    ...(setting.encodedBy ? [['encoder', setting.encodedBy.name]] : []),
    ['training pairs', data.trainingPairs],
    ['dev pairs', data.devPairs],
    ['hubness strength', data.hubness.strength],
    ...channels.map(({ weight }, c) => [`weight of ${labels[c]}`, weight]),
    ...data.signals.flatMap(({ choice, fitted }) =>
      Object.entries(fitted.describe?.() ?? {}).map(([key, value]) => [`${choice.name}: ${key}`, value]),
    ),
    ['method', JSON.stringify(data.method)],
  ]);
}
