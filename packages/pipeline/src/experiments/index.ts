import { withSignal } from '../api/node.js';
import { runExperiment as run } from './run-experiment.js';

export type { PlanOptions } from './plan.js';
export { type ExperimentResults, readResults } from './results.js';
export {
  type ExperimentOptions,
  type ExperimentRun,
  type ListedCell,
  planExperiment,
} from './run-experiment.js';
export { type Experiment, experimentJsonSchema } from './schema.js';

export const runExperiment = withSignal(run);
