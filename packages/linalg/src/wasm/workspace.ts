import { IsoglossError } from '@isogloss/core';
import { type Kernels, kernelsFor } from './kernels.js';

/** A WebAssembly memory, the only place that the kernels can read and write. */
export interface Workspace {
  readonly memory: WebAssembly.Memory;
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  readonly bytes: Int8Array;
  readonly kernels: Kernels;
}

/** Bytes in a float: positions in `floats` times this are the kernels' addresses. */
export const FLOAT = 4;

const PAGE_FLOATS = 1 << 14;
const MAX_PAGES = 1 << 16;

/** Pages that are never touched take no real memory. */
const SCRATCH_FLOATS = 1 << 23;

let kept: Workspace | undefined;

/** Zeroed. Browsers grant a shared memory even to a page that has no SharedArrayBuffer. */
export function createWorkspace(floats: number): Workspace {
  const pages = Math.ceil(floats / PAGE_FLOATS);
  if (pages > MAX_PAGES)
    throw new IsoglossError('limit', 'This matrix does not fit in the 4 GiB that WebAssembly can address.', {
      remedy: 'Use fewer documents or terms, or the OpenBLAS back end.',
    });
  return workspaceIn(reserve(pages));
}

/** How another thread joins a workspace. */
export function workspaceIn(memory: WebAssembly.Memory): Workspace {
  const { buffer } = memory;
  return {
    memory,
    floats: new Float32Array(buffer),
    integers: new Int32Array(buffer),
    bytes: new Int8Array(buffer),
    kernels: kernelsFor(memory),
  };
}

function reserve(pages: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  } catch (cause) {
    throw new IsoglossError('limit', 'The system refused the memory for a matrix product.', {
      remedy:
        'Allow more memory. Under ulimit -v, a program must start Node with --disable-wasm-trap-handler.',
      cause,
    });
  }
}

/** This thread's scratch space, for use within one block of a task. A memory never shrinks, so a huge one is not kept. */
export function scratch(floats: number): Workspace {
  if (floats > SCRATCH_FLOATS) return createWorkspace(floats);
  kept ??= createWorkspace(SCRATCH_FLOATS);
  return kept;
}

/**
 * The first number from `least` that is odd or even as `like` is. V8 copies shared memory six times
 * faster when the source and the target are aligned alike, so positions and strides are chosen with this.
 */
export function withParity(least: number, like: number): number {
  return least + ((least ^ like) & 1);
}

/** Where entry `offset` of `values` lies in its buffer. */
export function positionOf(values: Float32Array | Int32Array, offset: number): number {
  return values.byteOffset / FLOAT + offset;
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
