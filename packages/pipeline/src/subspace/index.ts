export { chooseDimensions } from './choose-dimensions.js';
export { type FittedSubspace, isFittedSubspace } from './fitted.js';
export { type Overrides, withOverrides } from './overrides.js';
export { subspaceSignal } from './signal.js';
