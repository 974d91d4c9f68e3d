import type { AnyPlugin } from '@isogloss/core';
import { words } from './tokens/words.js';
import { bm25, tfidf } from './weightings.js';

export { defineWeighting, type WeightingDefinition } from './define-weighting.js';
export {
  type LanguageGuess,
  type LanguageIdentifier,
  loadLanguageIdentifier,
} from './languages/identifier.js';
export { findLanguages, orderByLanguage } from './languages/sides.js';
export { keepLanguage, LanguageSorter, sortByLanguage } from './languages/sort.js';
export type { WeightScheme } from './terms/vectorizer.js';
export { type BatchOptions, createBatch } from './tokens/batch.js';
export { bm25, tfidf, words };

export const corpusPlugins: readonly AnyPlugin[] = [words, tfidf, bm25];
