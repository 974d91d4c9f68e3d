/**
 * One sentence pair under the HMM of Vogel et al. (1996), with the NULL states of Och and Ney (2003):
 * P(f, a | e) = Π_j p(a_j | a_{j−1}) t(f_j | e_{a_j}). A word from NULL leaves the position as it is.
 * The walk starts before the first given word and ends by a jump past the last.
 */
export interface Trellis {
  /** The number of given words, I. */
  readonly given: number;
  /** J × (I + 1): t(f_j | e_i), with NULL at i = 0. */
  readonly emissions: Float64Array;
  /** A weight for each jump, with that of 0 in the middle. */
  readonly jumps: Float64Array;
}

export const NULL_PROBABILITY = 0.15;

/** P(a_j = i | f, e), in the shape of the emissions. Adds the expected jumps to `jumpCounts`. */
export function linkPosteriors(trellis: Trellis, jumpCounts: Float64Array): Float64Array {
  const { emissions, given } = trellis;
  const width = given + 1;
  const length = emissions.length / width;
  const moves = transitions(trellis);
  const { forward, scales } = forwardPass(trellis, moves);
  const still = jumpCounts.length >> 1;
  const posteriors = new Float64Array(emissions.length);

  let backward = new Float64Array(width);
  let earlier = new Float64Array(width);
  let total = 0;
  for (let at = 0; at < width; at++) total += forward[length * width + at] * moves[at * (width + 1) + width];
  for (let at = 0; at < width; at++) backward[at] = moves[at * (width + 1) + width] / total;

  for (let j = length - 1; j >= 0; j--) {
    const row = j * width;
    for (let from = 0; from < width; from++) {
      const reached = forward[row + from] / scales[j];
      let onward = NULL_PROBABILITY * emissions[row] * backward[from];
      posteriors[row] += reached * onward;
      for (let to = 1; to < width; to++) {
        const path = moves[from * (width + 1) + to] * emissions[row + to] * backward[to];
        onward += path;
        posteriors[row + to] += reached * path;
        jumpCounts[still + to - from] += reached * path;
      }
      earlier[from] = onward / scales[j];
    }
    [backward, earlier] = [earlier, backward];
  }
  return posteriors;
}

/** (I + 1) × (I + 2): from a position, or the start, to a position, or the end. */
function transitions({ given, jumps }: Trellis): Float64Array {
  const moves = new Float64Array((given + 1) * (given + 2));
  const still = jumps.length >> 1;
  for (let from = 0; from <= given; from++) {
    let total = 0;
    for (let to = 1; to <= given + 1; to++) total += jumps[still + to - from];
    for (let to = 1; to <= given + 1; to++) {
      moves[from * (given + 2) + to] = ((1 - NULL_PROBABILITY) * jumps[still + to - from]) / total;
    }
  }
  return moves;
}

/** Row j of `forward` is the distribution of the position after j words; `scales` are its normalisers. */
function forwardPass(
  { emissions, given }: Trellis,
  moves: Float64Array,
): { forward: Float64Array; scales: Float64Array } {
  const width = given + 1;
  const forward = new Float64Array(emissions.length + width);
  const scales = new Float64Array(emissions.length / width);
  forward[0] = 1;
  for (let j = 0; j < scales.length; j++) {
    const row = j * width;
    for (let to = 0; to < width; to++) {
      let arriving = 0;
      for (let from = 0; from < width; from++)
        arriving += forward[row + from] * moves[from * (width + 1) + to];
      const staying = forward[row + to] * NULL_PROBABILITY * emissions[row];
      forward[row + width + to] = arriving * emissions[row + to] + staying;
      scales[j] += forward[row + width + to];
    }
    for (let to = 0; to < width; to++) forward[row + width + to] /= scales[j];
  }
  return { forward, scales };
}
