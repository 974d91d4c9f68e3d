export { chooseDimensions } from './choose-dimensions.js';
export { type Overrides, withOverrides } from './overrides.js';
export { subspaceSignal } from './signal.js';
