import { extendHash } from '../sequences.js';

const ORDER = 4;

/** The matches for n from 1 to 4, then the n-gram totals likewise, then the reference's length. They add up over a corpus. */
export type Statistics = ArrayLike<number>;
export const STATISTICS = 2 * ORDER + 1;
const REFERENCE_LENGTH = 2 * ORDER;

/** For each n, the count of each n-gram by its hash. Counts may be expectations, and so fractions. */
export type NgramCounts = Map<number, number>[];

export function noNgrams(): NgramCounts {
  return Array.from({ length: ORDER }, () => new Map());
}

export function addNgrams(counts: NgramCounts, words: readonly number[], weight = 1): NgramCounts {
  for (let start = 0; start < words.length; start++) {
    for (let n = 0, hash = 0; n < ORDER && start + n < words.length; n++) {
      hash = extendHash(hash, words[start + n]);
      // 30 bits are plenty for one sentence, and make the fastest keys.
      const key = hash & 0x3fffffff;
      counts[n].set(key, (counts[n].get(key) ?? 0) + weight);
    }
  }
  return counts;
}

export function statisticsOf(
  words: readonly number[],
  reference: NgramCounts,
  referenceLength: number,
): number[] {
  const matches = addNgrams(noNgrams(), words).map((counts, n) => {
    let sum = 0;
    for (const [key, count] of counts) sum += Math.min(count, reference[n].get(key) ?? 0);
    return sum;
  });
  return [...matches, ...matches.map((_, n) => Math.max(0, words.length - n)), referenceLength];
}

/** Keeps the logarithms finite when some n has no match. */
const SMOOTHING = 0.1;

/** ln BLEU = min(0, 1 − r/c) + ¼ Σ_n ln(matches_n / total_n) */
export function logBleu(statistics: Statistics): number {
  let sum = Math.min(0, 1 - statistics[REFERENCE_LENGTH] / statistics[ORDER]);
  for (let n = 0; n < ORDER; n++)
    sum += Math.log((statistics[n] + SMOOTHING) / (statistics[ORDER + n] + SMOOTHING)) / ORDER;
  return sum;
}

/** Its derivative by each statistic. The kink where the two lengths are equal is rounded off. */
export function logBleuGradient(statistics: Statistics): number[] {
  const gradient = Array.from(
    { length: 2 * ORDER },
    (_, k) => (k < ORDER ? 1 : -1) / (ORDER * (statistics[k] + SMOOTHING)),
  );
  const ratio = statistics[REFERENCE_LENGTH] / statistics[ORDER];
  const isShort = 1 / (1 + Math.exp(300 * (1 - ratio)));
  gradient[ORDER] += (isShort * ratio) / statistics[ORDER];
  return [...gradient, 0];
}
