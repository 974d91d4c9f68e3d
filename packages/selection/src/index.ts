import type { AnyPlugin } from '@isogloss/core';
import { builtInMatchers } from './matchers/index.js';
import { match } from './selectors/match.js';
import { relative } from './selectors/relative.js';
import { threshold } from './selectors/threshold.js';

export { augment } from './augment.js';
export { toMask } from './mask.js';
export { flow } from './matchers/flow.js';
export { hungarian } from './matchers/hungarian.js';
export { lp } from './matchers/lp.js';
export { match, relative, threshold };

export const selectionPlugins: readonly AnyPlugin[] = [threshold, relative, match, ...builtInMatchers];
