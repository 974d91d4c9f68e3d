import type { Candidate } from '../search/n-best.js';
import { addNgrams, logBleu, noNgrams, statisticsOf } from './bleu-statistics.js';

/**
 * The candidate with the best BLEU against the n-gram counts that are expected under p ∝ exp(score)
 * (DeNero et al. 2009). It prefers what many good translations share to what the best one risks alone.
 */
export function consensus(candidates: readonly Candidate[]): Candidate {
  const odds = candidates.map(({ score }) => Math.exp(score - candidates[0].score));
  const total = odds.reduce((sum, value) => sum + value);
  const expected = noNgrams();
  let length = 0;
  for (const [k, { words }] of candidates.entries()) {
    addNgrams(expected, words, odds[k] / total);
    length += (words.length * odds[k]) / total;
  }
  const gains = candidates.map(({ words }) => logBleu(statisticsOf(words, expected, length)));
  return candidates[gains.indexOf(Math.max(...gains))];
}
