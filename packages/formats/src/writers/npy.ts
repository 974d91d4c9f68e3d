import { type DenseMatrix, definePlugin, IsoglossError, type Writer } from '@isogloss/core';
import { writeFileAtomic } from '../output/write-files.js';
import { bytesOf } from '../stored/layout.js';
import { cellOf } from './cells.js';

const MAGIC = '\x93NUMPY\x01\x00';

/** Version 1.0 of the format: the header is padded with spaces so that the data starts at a multiple of 64. */
function npyHeader(rows: number, columns: number): Uint8Array {
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows}, ${columns}), }`;
  const length = Math.ceil((MAGIC.length + 3 + description.length) / 64) * 64 - MAGIC.length - 2;
  const header = Buffer.from(`${MAGIC}..${description.padEnd(length - 1)}\n`, 'latin1');
  header.writeUInt16LE(length, MAGIC.length);
  return header;
}

/** Writes a matrix as float32, for `numpy.load`. */
export function writeNpy(path: string, { rows, columns, values }: DenseMatrix): Promise<void> {
  return writeFileAtomic(path, [npyHeader(rows, columns), bytesOf(values)]);
}

export const npyWriter = definePlugin('writer', {
  name: 'npy',
  description: 'The columns of numbers as a NumPy array of float32; columns of text are left out',
  create: (): Writer => ({
    extensions: ['.npy'],
    async *write({ columns, rows }) {
      // The header states the number of rows, so they wait for it.
      const vectors: Float32Array[] = [];
      let numeric: readonly string[] | undefined;
      for await (const row of rows) {
        numeric ??= columns.filter((column) => typeof cellOf(row, column) === 'number');
        const vector = Float32Array.from(numeric, (column) => Number(cellOf(row, column)));
        if (vector.length === 0 || !vector.every(Number.isFinite)) {
          throw new IsoglossError('usage', 'The format "npy" needs a result with columns of numbers.');
        }
        vectors.push(vector);
      }
      const width = numeric?.length ?? 0;
      const values = new Float32Array(vectors.length * width);
      for (const [row, vector] of vectors.entries()) values.set(vector, row * width);
      yield npyHeader(vectors.length, width);
      yield bytesOf(values);
    },
  }),
});
