import type { AnyPlugin } from '@isogloss/core';
import { dice, llr, mi, pmi, yule } from './counting.js';
import { covariance } from './covariance.js';
import { dictionary } from './dictionary.js';

export const measurePlugins: readonly AnyPlugin[] = [covariance, mi, yule, dictionary, llr, pmi, dice];
