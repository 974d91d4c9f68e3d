/** A figure of retrieval quality: the mean, over the queries, of what each mate's rank is worth. */
export interface Metric {
  /** Ranks count from 1, and a mate that ties with others takes the last place among them. */
  ofRank(rank: number): number;
}
