import type { Encoder } from '../kinds/encoder.js';
import { ensure } from './assert.js';

const OPENING = 'The river runs through the valley. '.repeat(150);
const TEXTS = [
  'Open the file.',
  '打开文件。',
  '__proto__',
  OPENING,
  `${OPENING}${'Taxes rose. '.repeat(50)}`,
];
/** A quantised model rounds each batch in its own way. */
const LEAST_COSINE = 0.98;

function cosine(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * b[at], 0) / (Math.hypot(...a) * Math.hypot(...b));
}

export async function checkEncoder(encoder: Encoder): Promise<void> {
  ensure(typeof encoder.name === 'string' && encoder.name !== '', 'it must have a name');
  const vectors = await encoder.encode(TEXTS);
  ensure(vectors.length === TEXTS.length, 'it must give a vector for each text');
  ensure(
    vectors.every((vector) => vector instanceof Float32Array && vector.length === vectors[0].length),
    'its vectors must be Float32Arrays of one size',
  );
  ensure(
    vectors.every((vector) => vector.every(Number.isFinite)),
    'its vectors must hold no NaN or Infinity',
  );
  ensure(cosine(vectors[3], vectors[4]) < 1 - 1e-6, 'the end of a long text must count');
  const [alone] = await encoder.encode(TEXTS.slice(1, 2));
  ensure(cosine(alone, vectors[1]) > LEAST_COSINE, 'a text must get the same vector in any batch');
}
