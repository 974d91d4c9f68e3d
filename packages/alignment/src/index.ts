export {
  type AssignedPair,
  type Assignment,
  type AssignOptions,
  assign,
  type Hypothesis,
  type PairEvidence,
} from './assign.js';
export { inferFusion, refineFusion } from './blind-fusion.js';
export { type Calibration, fitCalibration, UNCALIBRATED } from './calibration.js';
export {
  CANDIDATES_PER_SOURCE,
  type Candidates,
  candidatesOf,
  type LazyCandidates,
  type Pool,
} from './candidates.js';
export { inferCalibration, recentre } from './deprecated.js';
export { type Fusion, type FusionOptions, fitFusion } from './fusion.js';
export { type Crowd, crowding, crowdsOf, type Hubness, NO_HUBNESS } from './hubness.js';
export { findNearest, type Nearest } from './nearest/nearest-task.js';
export {
  buildNeighbourIndex,
  type IndexPart,
  type NeighbourIndex,
  toIndexPart,
} from './nearest/neighbour-index.js';
export { type Packed, type PackedChannel, pack } from './nearest/packed.js';
export { type PairUpOptions, pairUp } from './pair-up.js';
export { propagate } from './propagate.js';
export {
  type Picked,
  scoreAll,
  scorePairs,
  scoreParts,
  type Vectors,
  type WeightedChannel,
} from './scoring.js';
export { type Embedded, type Neighbour, Search, type SearchSettings, type Shard } from './search.js';
export { type Sketch, sketchOf, sketchSchema } from './sketch.js';
export { quantiles } from './statistics.js';
