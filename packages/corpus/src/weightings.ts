import { z } from '@isogloss/core';
import { defineWeighting } from './define-weighting.js';

/** Smoothed, so that it is positive and finite for a term in every document, in none, and with no documents. */
function inverseFrequency(frequency: number, documents: number): number {
  return Math.log((documents + 1) / (frequency + 0.5));
}

export const tfidf = defineWeighting({
  name: 'tfidf',
  description: 'log₂(1 + count) times inverse document frequency',
  scheme: () => ({ local: (count) => Math.log2(1 + count), global: inverseFrequency }),
});

export const bm25 = defineWeighting({
  name: 'bm25',
  description: 'Okapi BM25: counts that level off, sooner in short documents',
  options: {
    k1: z.number().min(0).default(1.2).describe('How slowly repeats of a term stop counting'),
    b: z.number().min(0).max(1).default(0.75).describe("How much a document's length matters"),
  },
  scheme: ({ k1, b }) => ({
    local: (count, relativeLength) => (count * (k1 + 1)) / (count + k1 * (1 - b + b * relativeLength)),
    global: inverseFrequency,
  }),
});
