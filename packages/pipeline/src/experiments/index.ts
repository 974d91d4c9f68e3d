export type { PlanOptions } from './plan.js';
export { type ExperimentResults, readResults } from './results.js';
export {
  type ExperimentOptions,
  type ExperimentRun,
  type ListedCell,
  planExperiment,
  runExperiment,
} from './run-experiment.js';
export { type Experiment, experimentJsonSchema } from './schema.js';
