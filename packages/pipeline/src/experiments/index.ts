export { experimentCell } from './cell-job.js';
export { type ExperimentResults, readResults } from './results.js';
export {
  type ExperimentOptions,
  type ExperimentRun,
  type ListedCell,
  planExperiment,
  runExperiment,
} from './run-experiment.js';
export { type Experiment, experimentJsonSchema } from './schema.js';
