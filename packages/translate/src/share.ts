import { allocate, type Stored, type Tensor } from '@isogloss/core';

/** The same data with its tensors in shared memory, so that handing it to a worker copies none. */
export function share<T extends Stored | undefined>(data: T): T {
  if (typeof data !== 'object' || data === null) return data;
  if (ArrayBuffer.isView(data)) {
    if (!(data.buffer instanceof ArrayBuffer)) return data;
    const copy: Tensor = allocate(data.constructor as Int32ArrayConstructor, data.length);
    copy.set(data);
    return copy as T;
  }
  if (Array.isArray(data)) return data.map(share) as Stored as T;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, share(value)])) as T;
}
