import type { Sides } from '@isogloss/core';
import { mean } from '@isogloss/evaluation';
import type { CellOutput, Measurement, NamedMetric } from '../task.js';

/** For each test pair, the rank of its mate when the document of that side is the query. */
export type RankedOutput = CellOutput & { readonly ranks: Sides<Int32Array> };

/** Each metric from source to target, from target to source, and as the mean of the two. */
export function measureRanks({ ranks }: RankedOutput, metrics: readonly NamedMetric[]): Measurement[] {
  return metrics.flatMap(({ name, metric }) => {
    const forward = Float64Array.from(ranks.source, (rank) => metric.ofRank(rank));
    const backward = Float64Array.from(ranks.target, (rank) => metric.ofRank(rank));
    const both = forward.map((score, pair) => (score + backward[pair]) / 2);
    return Object.entries({ both, forward, backward }).map(([part, items]) => ({
      metric: name,
      part,
      value: mean(items),
      items,
    }));
  });
}
