import type { SentenceTools } from '@isogloss/report/editor';
import { alignTexts } from '@isogloss/segments';
import { contextFor } from './context.js';

/** An editor needs every sentence, and a doubtful pair is easier to judge while it stands together. */
export const EVERY_SENTENCE = { threshold: 0, keepUnpaired: true } as const;

export const align: SentenceTools['align'] = async ({ languages, texts, isSplit }, onProgress) => {
  const lines = isSplit ? 'sentences' : 'auto';
  return alignTexts(texts, { ...EVERY_SENTENCE, languages, lines }, contextFor(onProgress)).flatMap(
    ({ rows }, document) => rows.map(({ source, target, score }) => ({ document, source, target, score })),
  );
};
