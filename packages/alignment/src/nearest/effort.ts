// Chosen on documents of one and of three sentences, and on halves of speeches. bench/candidates.js measures what a change loses.

/** A document is listed under this many times the root of the number of its sparse entries: the largest of them. */
const LEADING = 6;
/** A query follows lists up to this many times the root of the collection's size, and up to `least` in any. */
const LIST_ENTRIES = { perRoot: 140, least: 30_000 };
/** How many documents a short query gets from the lists and from the clusters, and how many of them it scores in full. */
const SHORT_QUERY = { entries: 700, fromLists: 256, fromClusters: 128, inFull: 16 };
/** The larger a collection, the more documents the lists rate as highly as a mate. */
const NEAR_MISSES_PER_ROOT = 0.6;
/** A collection of fewer documents than this can afford more for each query. */
const LARGE = 60_000;
/** A longer query, of which the lists show less, or a smaller collection gets more in proportion: up to this many times. */
const MOST_TIMES = 3;
/** Where all the weight is on dense channels, the clusters give this many more. */
const DENSE_ONLY = 6000;

/** What a search spends on one query. */
export interface Effort {
  /** The query's largest sparse entries, whose lists may be followed. */
  readonly leading: number;
  readonly listEntries: number;
  readonly fromLists: number;
  readonly fromClusters: number;
  readonly inFull: number;
}

export function leadingCount(entries: number): number {
  return Math.min(entries, Math.ceil(LEADING * Math.sqrt(entries)));
}

/** For a query with this many sparse entries. `denseShare` is the share of the weight that the dense channels have. */
export function effortFor(entries: number, documents: number, denseShare: number): Effort {
  const times = Math.min(MOST_TIMES, Math.max(1, entries / SHORT_QUERY.entries, LARGE / documents));
  const root = Math.sqrt(documents);
  return {
    leading: leadingCount(entries),
    listEntries: Math.ceil(Math.max(LIST_ENTRIES.least, LIST_ENTRIES.perRoot * root)),
    fromLists: Math.ceil(Math.max(NEAR_MISSES_PER_ROOT * root, times * SHORT_QUERY.fromLists)),
    // A cluster holds about `root` documents, and a part of one is an arbitrary sample.
    fromClusters: Math.ceil(Math.max(root, times * SHORT_QUERY.fromClusters + DENSE_ONLY * denseShare ** 2)),
    inFull: Math.ceil(times * SHORT_QUERY.inFull),
  };
}
