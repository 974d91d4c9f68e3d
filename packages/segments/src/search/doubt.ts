import type { Bead } from '../model/bitext.js';

/** The prior weighs as much as this many pairs of documents. */
const PRIOR_DOCUMENTS = 4;
const ITERATIONS = 20;
/** The slope of Platt's scaling, and the most that the posteriors' rounding can tell from 1. */
const SLOPE = 0.75;
const SUREST = 1 - 1e-4;

/**
 * The chance that a bead is right. The model takes its evidence for independent, so its posteriors are too sure: their
 * log odds are scaled down (Platt, 1999). A half stays a half.
 */
export function calibrated(posterior: number): number {
  const share = Math.min(posterior, SUREST);
  return 1 / (1 + ((1 - share) / share) ** SLOPE);
}

/**
 * For each pair of documents, the chance that they are translations, from the log likelihood ratio of that against
 * unrelated text. The share of translations in the job is estimated too, so that a short pair is judged by its company.
 */
export function translationChances(logRatios: readonly number[], prior: number): number[] {
  // Unrelated texts are alike by chance more often than the model expects, as when both are numbered questions.
  const evidence = logRatios.map((logRatio) => Math.min(logRatio, SLOPE * logRatio));
  let chances = logRatios.map(() => prior);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const sum = chances.reduce((total, chance) => total + chance, PRIOR_DOCUMENTS * prior);
    chances = chances.map((own, d) => {
      const share = (sum - own) / (chances.length - 1 + PRIOR_DOCUMENTS);
      return 1 / (1 + ((1 - share) / share) * Math.exp(-evidence[d]));
    });
  }
  return chances;
}

/** The share of the beads that a threshold of a half is expected to judge wrongly; 1 if there are none. */
export function shareInDoubt(beads: readonly Bead[]): number {
  const doubt = beads.reduce((sum, { probability }) => sum + Math.min(probability, 1 - probability), 0);
  return beads.length === 0 ? 1 : doubt / beads.length;
}
