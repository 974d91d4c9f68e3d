import type { Vectors } from '@isogloss/alignment';
import {
  type DenseMatrix,
  type Document,
  ensureMemory,
  hashText,
  parseOptions,
  SIDES,
  type Side,
  type SparseMatrix,
  z,
} from '@isogloss/core';
import { scale, stackColumns, stackRows, zeros } from '@isogloss/linalg';
import type { Keys } from '../inputs/option-keys.js';
import { BlankTally, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { inRuns } from './known-pairs.js';

export interface EmbedOptions {
  /** How many columns the sparse channels are hashed into. More gives less noise. The default is 2,048. */
  readonly sparseColumns?: number;
}

export const EMBED_KEYS: Keys<EmbedOptions> = { sparseColumns: true };

const embedOptions = z.object({
  sparseColumns: z
    .int()
    .min(1)
    .max(2 ** 20)
    .default(2048),
});

/** One dense vector for each document, for a vector database. Comparing channels and hubness are left out. */
export function embedDense(
  scorer: Scorer,
  documents: readonly Document[],
  side: Side,
  options: EmbedOptions,
): DenseMatrix {
  const { sparseColumns } = parseOptions(embedOptions, options, 'embedding');
  parseOptions(z.object({ side: z.enum(SIDES) }), { side }, 'embedding');
  const { vectors: none } = scorer.embed([], side);
  const empty = flatten(scorer, none, sparseColumns);
  // Joining the runs copies them.
  const bytes = 2 * Float32Array.BYTES_PER_ELEMENT * documents.length * empty.columns;
  const remedy = 'Embed fewer at a time, or lower --sparse-columns.';
  ensureMemory(bytes, `The vectors of ${documents.length} documents`, remedy, scorer.setting.context);
  noteWrongLanguage(scorer, documents, side);
  const blanks = new BlankTally(scorer);
  const runs = Array.from(inRuns(documents), (run) => {
    const { vectors } = scorer.embed(run, side);
    blanks.add(vectors, side);
    return flatten(scorer, vectors, sparseColumns);
  });
  blanks.note();
  return stackRows([empty, ...runs]);
}

function flatten({ channels }: Scorer, vectors: Vectors, sparseColumns: number): DenseMatrix {
  const dense: DenseMatrix[] = [];
  let hashed: DenseMatrix | undefined;
  for (const [c, matrix] of vectors.entries()) {
    const { compare, weight } = channels[c];
    if (compare !== undefined) continue;
    if (matrix.kind === 'dense') dense.push(scale(matrix, Math.sqrt(weight)));
    else hashed = addHashed(hashed ?? zeros(matrix.rows, sparseColumns), scale(matrix, Math.sqrt(weight)), c);
  }
  return stackColumns(hashed === undefined ? dense : [...dense, hashed]);
}

/** A count sketch: each feature goes to one column with a fixed sign, so dot products keep their expected value. */
function addHashed(
  into: DenseMatrix,
  { rows, offsets, indices, values }: SparseMatrix,
  channel: number,
): DenseMatrix {
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const hash = hashText(String(indices[at]), channel);
      into.values[row * into.columns + ((hash >>> 1) % into.columns)] += hash & 1 ? values[at] : -values[at];
    }
  }
  return into;
}
