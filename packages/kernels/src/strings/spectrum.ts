import { z } from '@isogloss/core';
import { defineKernel } from '../define-kernel.js';
import { type FeatureMap, stringKernel } from './string-kernel.js';
import { ABSENT, ROOT } from './trie.js';

export const spectrum = defineKernel({
  name: 'spectrum',
  description: 'Blended spectrum: counts the word n-grams that two documents share, of all lengths',
  options: {
    order: z.int().min(1).max(32).default(7).describe('The longest n-gram'),
    decay: z.number().positive().max(1).default(1).describe('What each further word multiplies a count by'),
  },
  family: ({ order, decay }) => ({ open: () => stringKernel(gramCounts(order, decay)) }),
});

/** φᵤ(s) = decay^(|u| − 1) · tf(u, s) */
function gramCounts(order: number, decay: number): FeatureMap {
  return () => (words, emit) => {
    for (let start = 0; start < words.length; start++) {
      const end = Math.min(words.length, start + order);
      for (let at = start, gram = ROOT; at < end && gram !== ABSENT; at++) {
        gram = emit(gram, words[at], decay ** (at - start));
      }
    }
  };
}
