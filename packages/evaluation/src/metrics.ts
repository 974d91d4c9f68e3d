import { type AnyPlugin, definePlugin, type Metric, z } from '@isogloss/core';
import { mean } from './summary.js';

export const accuracy = definePlugin('metric', {
  name: 'accuracy',
  description: 'The share of queries whose mate ranks first',
  module: import.meta.url,
  create: () => ({ ofRank: (rank: number) => (rank === 1 ? 1 : 0) }),
});

export const mrr = definePlugin('metric', {
  name: 'mrr',
  description: 'Mean reciprocal rank of the mate',
  module: import.meta.url,
  create: () => ({ ofRank: (rank: number) => 1 / rank }),
});

export const recall = definePlugin('metric', {
  name: 'recall',
  description: 'The share of queries whose mate is among the first k',
  module: import.meta.url,
  options: { k: z.int().min(1).default(10).describe('How many of the best documents count') },
  create: ({ k }) => ({ ofRank: (rank: number) => (rank <= k ? 1 : 0) }),
});

export const metricPlugins: readonly AnyPlugin<'metric'>[] = [accuracy, mrr, recall];

/** A metric's figure for a set of queries, from the rank of each one's mate. */
export function scoreRanks(metric: Metric, ranks: ArrayLike<number>): number {
  return mean(Float64Array.from(ranks, (rank) => metric.ofRank(rank)));
}
