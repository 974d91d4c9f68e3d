import { type DenseMatrix, definePlugin, type Input, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { counted } from '../../printable.js';
import { allocateValues, ensureMatrixSize } from './size.js';

const RESAVE = "Save it with numpy.save(path, array.astype('float32')).";

export const npyReader = definePlugin('reader', {
  name: 'npy',
  description: 'A NumPy array of numbers, with a row for each document',
  create: (): Reader => ({ extensions: ['.npy'], matrix: readNpy }),
});

async function readNpy(input: Input): Promise<DenseMatrix> {
  const { parse } = await import('npyjs');
  const header = headerOf(input);
  // The parser takes a whole file, so it is given the header with one piece of the data at a time.
  const parsePiece = (data: Uint8Array): ReturnType<typeof parse> =>
    parse(new Uint8Array(Buffer.concat([header, data])).buffer);
  let described: ReturnType<typeof parse>;
  try {
    described = parsePiece(new Uint8Array());
    if (!/^[fiub]\d$/.test(described.dtype)) throw new TypeError(described.dtype);
  } catch {
    throw fault(input, 'The array does not hold real numbers in little-endian order.', RESAVE);
  }
  const { shape, dtype, fortranOrder } = described;
  if (shape.length < 1 || shape.length > 2 || !shape.every((side) => Number.isInteger(side) && side >= 0)) {
    throw fault(
      input,
      `The array has the shape (${shape.join(', ')}), and is no matrix.`,
      'Give it a row for each document.',
    );
  }
  const [rows, columns = 1] = shape;
  ensureMatrixSize(input, rows, columns, rows * columns * 4);
  const values = allocateValues(input, rows * columns);
  const itemBytes = Number(dtype[1]);

  let [count, skip] = [0, header.length];
  let rest = Buffer.alloc(0);
  for await (const chunk of input.bytes()) {
    const bytes = Buffer.concat([rest, chunk.subarray(skip)]);
    skip = Math.max(0, skip - chunk.length);
    const whole = bytes.length - (bytes.length % itemBytes);
    rest = bytes.subarray(whole);
    const items = parsePiece(bytes.subarray(0, whole)).data as unknown as ArrayLike<
      number | bigint | boolean
    >;
    if (count + items.length > values.length)
      throw fault(input, 'There is more data than the header declares.', RESAVE);
    for (let item = 0; item < items.length; item++, count++) {
      values[fortranOrder ? (count % rows) * columns + Math.floor(count / rows) : count] = Number(
        items[item],
      );
    }
  }
  if (count < values.length) {
    throw fault(
      input,
      `The file is truncated: it has ${count} of its ${counted(values.length, 'value')}.`,
      'Copy it again.',
    );
  }
  return { kind: 'dense', rows, columns, values };
}

/** The magic string, the version, the length of the description and the description. */
function headerOf(input: Input): Buffer {
  const head = Buffer.from(input.head);
  if (head.length < 12 || head.toString('latin1', 0, 6) !== '\x93NUMPY') {
    throw fault(input, 'This is neither a .npy file nor a Matrix Market file.', RESAVE);
  }
  const length = head[6] === 1 ? 10 + head.readUInt16LE(8) : 12 + head.readUInt32LE(8);
  if (length > head.length)
    throw fault(input, 'The file is truncated: it ends inside its header.', 'Copy it again.');
  return head.subarray(0, length);
}
