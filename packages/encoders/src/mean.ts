export function meanOf(vectors: readonly Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0].length);
  for (const vector of vectors)
    for (let at = 0; at < mean.length; at++) mean[at] += vector[at] / vectors.length;
  return mean;
}
