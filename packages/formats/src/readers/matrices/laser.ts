import { type DenseMatrix, definePlugin, type Input, type Reader, z } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { allocateValues, ensureMatrixSize } from './size.js';

const FLOAT_BYTES = 4;

export const laserReader = definePlugin('reader', {
  name: 'laser',
  description: "Raw little-endian float32 with no header, row after row, as LASER's embed writes",
  options: { columns: z.int().min(1).default(1024).describe('How many numbers a vector has') },
  create: ({ columns }): Reader => ({
    extensions: ['.raw', '.emb', '.bin', '.f32'],
    matrix: (input) => readLaser(input, columns),
  }),
});

async function readLaser(input: Input, columns: number): Promise<DenseMatrix> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input.bytes()) {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    ensureMatrixSize(input, Math.floor(size / FLOAT_BYTES / columns), columns, size);
  }
  const rows = size / FLOAT_BYTES / columns;
  if (!Number.isInteger(rows)) {
    throw fault(
      input,
      `Its ${size.toLocaleString('en')} bytes are no whole number of vectors of ${columns} float32 numbers.`,
      'If they have another size, give it: --vectors-format laser:columns=768.',
    );
  }
  input.note(`The file has no header, and is read as float32 vectors of ${columns} numbers.`);
  const values = allocateValues(input, rows * columns);
  const bytes = new Uint8Array(values.buffer, values.byteOffset, size);
  chunks.reduce((at, chunk) => at + chunk.copy(bytes, at), 0);
  return { kind: 'dense', rows, columns, values };
}
