import type { CandidateGraph } from './marginals.js';

/**
 * On a loop, belief propagation counts the same evidence again and again: where two pairs could swap partners, it
 * ends sure of whichever way is better, however slightly. With r = w(i, j′) w(i′, j) / (w(i, j) w(i′, j′)) for each
 * such swap, the pair (i, j) has at most 1 / (1 + Σr). What it had above that goes to the pairs (i, j′).
 */
export function allowForSwaps(
  { sizes, source, target, logRatios }: CandidateGraph,
  starts: Int32Array,
  probabilities: Float64Array,
): void {
  const likelyEdgeOf = new Int32Array(sizes.target).fill(-1);
  for (let edge = 0; edge < target.length; edge++)
    if (probabilities[edge] > 0.5) likelyEdgeOf[target[edge]] = edge;
  const swapRatio = (edge: number, other: number): number => {
    const displaced = likelyEdgeOf[target[other]];
    if (other === edge || displaced < 0) return 0;
    for (let back = starts[source[displaced]]; back < starts[source[displaced] + 1]; back++)
      if (target[back] === target[edge])
        return Math.min(
          1,
          Math.exp(logRatios[other] + logRatios[back] - logRatios[edge] - logRatios[displaced]),
        );
    return 0;
  };
  for (const edge of likelyEdgeOf) {
    if (edge < 0) continue;
    const [from, to] = [starts[source[edge]], starts[source[edge] + 1]];
    let total = 0;
    for (let other = from; other < to; other++) total += swapRatio(edge, other);
    const excess = probabilities[edge] - 1 / (1 + total);
    if (excess <= 0 || total === 0) continue;
    probabilities[edge] -= excess;
    for (let other = from; other < to; other++)
      probabilities[other] += (excess * swapRatio(edge, other)) / total;
  }
}
