import { definePlugin, IsoglossError, z } from '@isogloss/core';
import { toMask } from '../mask.js';

/** Thresholding (§3.2.1). */
export const threshold = definePlugin('selector', {
  name: 'threshold',
  description: 'The pairs above a score, or a number of the best pairs',
  options: {
    value: z.number().optional().describe('Keep the pairs that score more than this'),
    entries: z
      .int()
      .min(1)
      .optional()
      .describe('Keep this many pairs, a diagonal included. With neither option: twice the number of rows'),
  },
  create({ value, entries }) {
    if (value !== undefined && entries !== undefined) {
      throw new IsoglossError('usage', 'The selector "threshold" was given both "value" and "entries".', {
        remedy: 'Remove one.',
      });
    }
    return {
      select(scores) {
        if (value !== undefined) return toMask(scores.above(value), scores);
        const diagonal = scores.monolingual ? scores.rows : 0;
        return toMask(scores.top(Math.max(0, (entries ?? 2 * scores.rows) - diagonal)), scores);
      },
    };
  },
});
