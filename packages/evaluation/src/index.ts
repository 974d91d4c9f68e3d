export { averagePrecision } from './average-precision.js';
export { type BleuResult, bleu } from './bleu.js';
export { type BootstrapOptions, bootstrapInterval, type Interval } from './bootstrap-interval.js';
export { compareLinks, type LinkComparison } from './compare-links.js';
export { accuracy, metricPlugins, mrr, recall, scoreRanks } from './metrics.js';
export { pairedTTest, type TTest } from './paired-t-test.js';
export { crossValidationSplits, type HoldOutOptions, holdOutSplit, type Split } from './splits.js';
export { mean, standardDeviation } from './summary.js';
export { type SyntheticOptions, syntheticViews } from './synthetic-views.js';
