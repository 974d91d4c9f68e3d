export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / Math.max(1, values.length);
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
