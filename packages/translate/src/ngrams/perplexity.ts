import type { Sentence } from '@isogloss/core';
import { indexOfTerms, packSequences } from '../sequences.js';
import { fitLanguageModel, read, startReading } from './language-model.js';

/**
 * Fits a Kneser-Ney trigram model to `training`, and returns a measure of how foreign other sentences
 * are to it: exp(−mean ln p) over their words and their ends. All unknown words count as one.
 */
export function perplexity(training: readonly Sentence[]): (sentences: readonly Sentence[]) => number {
  const ids = indexOfTerms([...new Set(training.flat())]);
  const encode = (sentence: Sentence): number[] => sentence.map((word) => ids.get(word) ?? -1);
  const model = fitLanguageModel(
    packSequences(training.length, (k) => encode(training[k])),
    ids.size,
    3,
  );
  return (sentences) => {
    let [score, words] = [0, 0];
    for (const sentence of sentences) {
      score += read(model, startReading(model), [...encode(sentence), model.boundary]).score;
      words += sentence.length + 1;
    }
    return Math.exp(-score / words);
  };
}
