import { definePlugin } from '@isogloss/core';
import { toMask } from '../mask.js';
import { otherPartners, partnersOption } from './partners.js';

/** Relative thresholding (§3.2.2). */
export const relative = definePlugin('selector', {
  name: 'relative',
  description: 'The pairs in which either word is among the k best partners of the other',
  options: { k: partnersOption },
  create: ({ k }) => ({ select: (scores) => toMask(scores.best(otherPartners(k, scores)), scores) }),
});
