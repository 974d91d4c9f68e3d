/** The sums of `values` within each group. Groups are numbered from 0, and none is empty. */
function sumBy(groups: Int32Array, value: (entry: number) => number): Float64Array {
  const sums = new Float64Array(groups.length);
  for (let entry = 0; entry < groups.length; entry++) sums[groups[entry]] += value(entry);
  return sums;
}

/**
 * p(e | f) = (c(f, e) − D) / c(f) + D · n(f, ·) / c(f) · n(·, e) / n(·, ·), where n counts entries:
 * Kneser-Ney smoothing (Foster et al. 2006). With D = 0 it is the relative frequency.
 */
export function conditionals(
  counts: Int32Array,
  given: Int32Array,
  generated: Int32Array,
  discount: number,
): Float32Array {
  const totals = sumBy(given, (entry) => counts[entry]);
  const [ofGiven, ofGenerated] = [sumBy(given, () => 1), sumBy(generated, () => 1)];
  return new Float32Array(counts.length).map((_, entry) => {
    const spread = (discount * ofGiven[given[entry]] * ofGenerated[generated[entry]]) / counts.length;
    return (counts[entry] - discount + spread) / totals[given[entry]];
  });
}

/** D = n₁ / (n₁ + 2n₂), with one more entry of each count so that it stays inside (0, 1). */
export function discountOf(counts: Int32Array): number {
  const [once, twice] = [1, 2].map((times) => 1 + counts.filter((count) => count === times).length);
  return once / (once + 2 * twice);
}

/** How often each entry moved, drawn towards the rate of its source phrase, and that towards the rate of all. */
export function moveRates(moves: Int32Array, counts: Int32Array, sources: Int32Array): Float32Array {
  const sum = (values: Int32Array): number => values.reduce((total, value) => total + value, 0);
  const overall = (sum(moves) + 1) / (sum(counts) + 2);
  const [moved, seen] = [sumBy(sources, (entry) => moves[entry]), sumBy(sources, (entry) => counts[entry])];
  return new Float32Array(counts.length).map((_, entry) => {
    const ofSource = (moved[sources[entry]] + overall) / (seen[sources[entry]] + 1);
    return (moves[entry] + ofSource) / (counts[entry] + 1);
  });
}
