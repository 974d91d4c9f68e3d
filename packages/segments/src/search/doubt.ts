/** The prior weighs as much as this many pairs of documents. */
const PRIOR_DOCUMENTS = 4;
const ITERATIONS = 20;

/**
 * For each pair of documents, the chance that they are translations, from the log likelihood ratio of that against
 * unrelated text. The share of translations in the job is estimated too, so that a short pair is judged by its company.
 */
export function translationChances(logRatios: readonly number[], prior: number): number[] {
  let chances = logRatios.map(() => prior);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const sum = chances.reduce((total, chance) => total + chance, PRIOR_DOCUMENTS * prior);
    chances = chances.map((own, d) => {
      const share = (sum - own) / (chances.length - 1 + PRIOR_DOCUMENTS);
      return 1 / (1 + ((1 - share) / share) * Math.exp(-logRatios[d]));
    });
  }
  return chances;
}
