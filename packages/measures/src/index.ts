import type { AnyPlugin } from '@isogloss/core';
import { dice, llr, mi, pmi, yule } from './measures/counting.js';
import { covariance } from './measures/covariance.js';
import { dictionary } from './measures/dictionary.js';

export { scoreWords } from './scores/score-words.js';
export { covariance, dice, dictionary, llr, mi, pmi, yule };

export const measurePlugins: readonly AnyPlugin[] = [covariance, mi, yule, dictionary, llr, pmi, dice];
