import type { AnyPlugin } from '@isogloss/core';
import { flow } from './flow.js';
import { hungarian } from './hungarian.js';
import { lp } from './lp.js';

export const builtInMatchers: readonly AnyPlugin<'matcher'>[] = [flow, hungarian, lp];
