import type { Tensor } from './stored.js';

interface TensorType<T extends Tensor> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike): T;
  new (length: number): T;
}

const SHARE_FROM_BYTES = 1 << 14;

// V8 does not count shared memory when it decides to collect garbage. A plain buffer, which is never
// touched and so takes no real memory, makes it count for as long as the shared one lives. At the full size,
// collections would take a seventh of training's time.
const BALLAST_SHARE = 1 / 4;
const ballast = new WeakMap<ArrayBufferLike, ArrayBuffer>();

/** A zeroed tensor that workers read without a copy. A small one is cheaper to copy, and is not shared. */
export function allocate<T extends Tensor>(type: TensorType<T>, length: number): T {
  const bytes = length * type.BYTES_PER_ELEMENT;
  return bytes < SHARE_FROM_BYTES ? new type(length) : allocateShared(type, length);
}

/** A zeroed tensor, of any size, that the blocks of a task can write into from any thread. */
export function allocateShared<T extends Tensor>(type: TensorType<T>, length: number): T {
  const bytes = length * type.BYTES_PER_ELEMENT;
  if (typeof SharedArrayBuffer === 'undefined') return new type(new ArrayBuffer(bytes));
  const buffer = new SharedArrayBuffer(bytes);
  if (bytes >= SHARE_FROM_BYTES) ballast.set(buffer, new ArrayBuffer(Math.floor(BALLAST_SHARE * bytes)));
  return new type(buffer);
}
