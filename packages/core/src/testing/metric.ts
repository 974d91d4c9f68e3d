import type { Metric } from '../kinds/metric.js';
import { ensure } from './assert.js';

export function checkMetric(metric: Metric): void {
  const ranks = [1, 2, 3, 5, 10, 11, 100, 1000, 1_000_000];
  const worths = ranks.map((rank) => metric.ofRank(rank));
  ensure(worths.every(Number.isFinite), 'every rank must be worth a finite number');
  ensure(
    worths.every((worth, at) => at === 0 || worth <= worths[at - 1]),
    'higher must mean better, so a later rank must never be worth more than an earlier one',
  );
  ensure(worths[0] > worths[ranks.length - 1], 'the first rank must be worth more than the millionth');
  ensure(
    ranks.every((rank, at) => metric.ofRank(rank) === worths[at]),
    'a rank must be worth the same each time',
  );
}
