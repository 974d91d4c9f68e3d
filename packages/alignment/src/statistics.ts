export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / Math.max(1, values.length);
}

export function deviation(values: ArrayLike<number>): number {
  // Measured from the first value, which keeps one pass from cancelling where the mean is large.
  const { length, 0: origin } = values;
  let [sum, squares] = [0, 0];
  for (let at = 0; at < length; at++) {
    const distance = values[at] - origin;
    sum += distance;
    squares += distance * distance;
  }
  return length === 0 ? 0 : Math.sqrt(Math.max(0, squares / length - (sum / length) ** 2));
}

export function quantiles(values: ArrayLike<number>, shares: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** For ascending shares. Empty when no value has any weight to speak of. */
export function weightedQuantiles(
  values: readonly number[],
  weights: ArrayLike<number>,
  shares: readonly number[],
): number[] {
  const order = [...values.keys()].filter((at) => weights[at] > 1e-3).sort((a, b) => values[a] - values[b]);
  const total = order.reduce((sum, at) => sum + weights[at], 0);
  const found: number[] = [];
  let below = 0;
  for (const at of order) {
    below += weights[at];
    while (below >= shares[found.length] * total) found.push(values[at]);
  }
  return found;
}
