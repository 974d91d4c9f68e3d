import { type DenseMatrix, seededRandom } from '@isogloss/core';
import { largest } from './largest.js';
import { rowView } from './scoring.js';

const CLOSEST_RIVALS = 32;
const SAMPLED_RIVALS = 16;

/** A query with its mate, first, and rivals. `counts` says how many documents each stands for. */
export interface Contest {
  readonly query: number;
  readonly documents: readonly number[];
  readonly counts: readonly number[];
}

/**
 * For each known pair of a queries × documents matrix: the closest rivals, and a sample that stands for the
 * rest. A likelihood over these is near the one over all documents, at a small fraction of its cost.
 */
export function contestsOf(scores: DenseMatrix, mates: Int32Array, penalties?: ArrayLike<number>): Contest[] {
  const random = seededRandom(0);
  const row = new Float32Array(scores.columns);
  return Array.from(mates).flatMap((mate, query) => {
    if (mate < 0) return [];
    row.set(rowView(scores, query));
    if (penalties !== undefined) for (let j = 0; j < row.length; j++) row[j] -= penalties[j];
    row[mate] = Number.NEGATIVE_INFINITY;
    const documents = [mate, ...largest(row, CLOSEST_RIVALS)];
    const counts = documents.map(() => 1);
    const [listed, rest] = [new Set(documents), row.length - documents.length];
    for (let wanted = Math.min(rest, SAMPLED_RIVALS), drawn = 0; drawn < wanted; ) {
      const document = random.integer(row.length);
      if (listed.has(document)) continue;
      documents.push(document);
      counts.push(rest / wanted);
      drawn++;
    }
    return [{ query, documents, counts }];
  });
}

/** From each source's mate, or −1, to each target's. */
export function reverseMates(mates: Int32Array, targets: number): Int32Array {
  const reversed = new Int32Array(targets).fill(-1);
  for (const [source, target] of mates.entries()) if (target >= 0) reversed[target] = source;
  return reversed;
}
