import {
  allocate,
  definePlugin,
  type Input,
  type Line,
  type Matrix,
  type Reader,
  type SparseMatrix,
} from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { quoted } from '../../printable.js';
import { parseDecimal } from '../numbers.js';
import { fieldsOf, SPACES } from '../parse-lines.js';
import { allocateValues, ensureMatrixSize } from './size.js';

const BANNER =
  /^%%MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)\s+(general|symmetric|skew-symmetric)\s*$/i;

/** What entry (j, i) is, as a multiple of the entry (i, j) that the file lists. */
const MIRROR = new Map([
  ['symmetric', 1],
  ['skew-symmetric', -1],
]);

interface Body {
  readonly input: Input;
  readonly lines: AsyncIterable<Line>;
  readonly rows: number;
  readonly columns: number;
  readonly mirror: number | undefined;
}

export const matrixMarketReader = definePlugin('reader', {
  name: 'matrix-market',
  description: 'Matrix Market, sparse or dense, with a row for each document',
  create: (): Reader => ({
    extensions: ['.mtx', '.mm'],
    recognizes: ([first]) => /^%%MatrixMarket/i.test(first),
    matrix: readMatrixMarket,
  }),
});

async function readMatrixMarket(input: Input): Promise<Matrix> {
  const banner = BANNER.exec(input.firstLines()[0]?.text.toLowerCase() ?? '');
  if (banner === null) {
    throw fault(
      input,
      'The first line does not declare a Matrix Market matrix of real numbers.',
      undefined,
      1,
    );
  }
  const [, layout, field, symmetry] = banner;
  const lines = dataLines(input);
  const sizes: Line = (await lines.next()).value ?? { text: '', line: 1 };
  const [rows, columns, entries] = numbersIn(sizes, layout === 'array' ? 2 : 3, input);
  const mirror = MIRROR.get(symmetry);
  const isSound = [rows, columns, entries ?? 0].every((size) => Number.isInteger(size) && size >= 0);
  if (!isSound || (mirror !== undefined && rows !== columns)) {
    throw fault(input, `These sizes do not fit a ${symmetry} matrix.`, undefined, sizes.line);
  }
  ensureMatrixSize(input, rows, columns, layout === 'array' ? rows * columns * 4 : entries * 32);
  const body = { input, lines, rows, columns, mirror };
  return layout === 'array' ? readArray(body) : readCoordinates(body, entries, field === 'pattern');
}

async function* dataLines(input: Input): AsyncGenerator<Line> {
  for await (const line of input.lines()) if (!/^\s*(%|$)/.test(line.text)) yield line;
}

function numbersIn({ text, line }: Line, count: number, input: Input): number[] {
  const numbers = fieldsOf(text.trim(), SPACES, count)?.map(parseDecimal);
  if (numbers?.every((number) => number !== undefined)) return numbers;
  throw fault(
    input,
    `The line should have ${count} finite ${count === 1 ? 'number' : 'numbers'}: ${quoted(text)}.`,
    undefined,
    line,
  );
}

function wrongCount(input: Input, found: number, declared: number): Error {
  const has = found > declared ? 'more' : `only ${found}`;
  return fault(input, `The header declares ${declared} entries, and the file has ${has}.`, 'Copy it again.');
}

/** Column by column; a mirrored matrix lists only its lower triangle. */
async function readArray({ input, lines, rows, columns, mirror }: Body): Promise<Matrix> {
  const values = allocateValues(input, rows * columns);
  const firstRow = (column: number): number => (mirror === undefined ? 0 : column + Number(mirror < 0));
  const declared = mirror === undefined ? values.length : (rows * (rows + mirror)) / 2;
  let [row, column, count] = [firstRow(0), 0, 0];
  for await (const line of lines) {
    if (++count > declared) break;
    const [value] = numbersIn(line, 1, input);
    values[row * columns + column] = value;
    if (mirror !== undefined) values[column * columns + row] = mirror * value;
    if (++row === rows) row = firstRow(++column);
  }
  if (count !== declared) throw wrongCount(input, count, declared);
  return { kind: 'dense', rows, columns, values };
}

async function readCoordinates(body: Body, declared: number, isPattern: boolean): Promise<Matrix> {
  const { input, lines, rows, columns, mirror } = body;
  const [places, values]: number[][] = [[], []];
  const isWithin = (index: number, size: number): boolean =>
    Number.isInteger(index) && index >= 1 && index <= size;
  let count = 0;
  for await (const line of lines) {
    if (++count > declared) break;
    const [row, column, value = 1] = numbersIn(line, isPattern ? 2 : 3, input);
    if (!isWithin(row, rows) || !isWithin(column, columns)) {
      throw fault(
        input,
        `There is no entry (${row}, ${column}) in a ${rows} × ${columns} matrix.`,
        'Rows and columns count from 1.',
        line.line,
      );
    }
    places.push((row - 1) * columns + column - 1);
    values.push(value);
    if (mirror === undefined || row === column) continue;
    places.push((column - 1) * columns + row - 1);
    values.push(mirror * value);
  }
  if (count !== declared) throw wrongCount(input, count, declared);
  return compress(rows, columns, places, values);
}

/** `places` are row × columns + column, in any order. Entries at one place are summed. */
function compress(
  rows: number,
  columns: number,
  places: readonly number[],
  listed: readonly number[],
): SparseMatrix {
  const order = Uint32Array.from(places.keys()).sort((a, b) => places[a] - places[b] || a - b);
  const offsets = allocate(Int32Array, rows + 1);
  const [indices, values] = [allocate(Int32Array, order.length), allocate(Float32Array, order.length)];
  let [size, last] = [0, -1];
  for (const entry of order) {
    if (places[entry] !== last) {
      last = places[entry];
      indices[size++] = last % columns;
      offsets[Math.floor(last / columns) + 1]++;
    }
    values[size - 1] += listed[entry];
  }
  for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
  return {
    kind: 'sparse',
    rows,
    columns,
    offsets,
    indices: indices.subarray(0, size),
    values: values.subarray(0, size),
  };
}
