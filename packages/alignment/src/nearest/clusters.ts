import { allocateShared, type Compute, type Task } from '@isogloss/core';
import {
  ByteDots,
  type ByteTable,
  createByteTable,
  fillByteTable,
  normalizeRows,
  type QuantisedMatrix,
  quantise,
  zeros,
} from '@isogloss/linalg';
import { noSeatsTaken, takeSeat } from './seats.js';

const BLOCK_ROWS = 256;
const SAMPLE_PER_CLUSTER = 48;
const ROUNDS = 5;

/** Documents are renumbered so that cluster c is positions `starts[c]` to `starts[c + 1]`. */
export interface Clusters {
  readonly centres: ByteTable;
  readonly starts: Int32Array;
  /** For each document. */
  readonly positions: Int32Array;
}

/** Spherical k-means (Dhillon and Modha, 2001), fitted on a spread of the documents. */
export function findClusters(parts: readonly QuantisedMatrix[], count: number, compute: Compute): Clusters {
  const sample = spreadOf(parts, SAMPLE_PER_CLUSTER * count);
  const centres = createByteTable(count, sample.columns, compute.team.size);
  fillByteTable(centres, [
    centresOf(
      sample,
      new Int32Array(count).map((_, row) => row),
      count,
    ),
  ]);
  for (let round = 0; round < ROUNDS; round++)
    fillByteTable(centres, [centresOf(sample, nearestCentres(sample, centres, compute), count)]);
  const clusters = parts.map((part) => nearestCentres(part, centres, compute));
  const starts = allocateShared(Int32Array, count + 1);
  for (const part of clusters) for (const cluster of part) starts[cluster + 1]++;
  for (let cluster = 0; cluster < count; cluster++) starts[cluster + 1] += starts[cluster];
  const [next, positions] = [starts.slice(), new Int32Array(starts[count])];
  let document = 0;
  for (const part of clusters) for (const cluster of part) positions[document++] = next[cluster]++;
  return { centres, starts, positions };
}

/** At most `most` rows, evenly spaced. */
function spreadOf(parts: readonly QuantisedMatrix[], most: number): QuantisedMatrix {
  const [{ columns }] = parts;
  const total = parts.reduce((sum, { steps }) => sum + steps.length, 0);
  const stride = Math.ceil(total / most);
  const steps = allocateShared(Float32Array, Math.ceil(total / stride));
  const levels = allocateShared(Int8Array, steps.length * columns);
  let [taken, row] = [0, 0];
  for (const part of parts) {
    for (; row < part.steps.length; row += stride, taken++) {
      steps[taken] = part.steps[row];
      levels.set(part.levels.subarray(row * columns, (row + 1) * columns), taken * columns);
    }
    row -= part.steps.length;
  }
  return { columns, steps, levels };
}

/** The direction of each cluster's sum. `members` gives the cluster of each of the first rows. */
function centresOf(
  { columns, steps, levels }: QuantisedMatrix,
  members: Int32Array,
  count: number,
): QuantisedMatrix {
  const sums = zeros(count, columns);
  for (const [row, cluster] of members.entries())
    for (let j = 0; j < columns; j++)
      sums.values[cluster * columns + j] += steps[row] * levels[row * columns + j];
  return quantise(normalizeRows(sums));
}

function nearestCentres(rows: QuantisedMatrix, centres: ByteTable, { team }: Compute): Int32Array {
  const nearest = allocateShared(Int32Array, rows.steps.length);
  team.map(
    nearestCentreTask,
    { rows, centres, nearest, seats: noSeatsTaken() },
    Math.ceil(nearest.length / BLOCK_ROWS),
  );
  return nearest;
}

interface CentreSearch {
  readonly rows: QuantisedMatrix;
  readonly centres: ByteTable;
  readonly nearest: Int32Array;
  readonly seats: Int32Array;
}

export const nearestCentreTask: Task<CentreSearch, void> = {
  module: import.meta.url,
  name: 'nearestCentreTask',
  open({ rows: { columns, levels }, centres, nearest, seats }) {
    const all = new Int32Array(centres.rows).map((_, cluster) => cluster);
    const scores = new Float32Array(centres.rows);
    const dots = new ByteDots(centres, takeSeat(seats));
    return (block) => {
      for (let row = block * BLOCK_ROWS; row < Math.min(nearest.length, (block + 1) * BLOCK_ROWS); row++) {
        dots.setVector(levels.subarray(row * columns, (row + 1) * columns));
        dots.addTo(scores.fill(0), all, all.length);
        let best = 0;
        for (let cluster = 1; cluster < scores.length; cluster++)
          if (scores[cluster] > scores[best]) best = cluster;
        nearest[row] = best;
      }
    };
  },
};
