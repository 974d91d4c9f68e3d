import { int32Schema, z } from '@isogloss/core';

/** Sequence k is `ids` from `offsets[k]` to `offsets[k + 1]`. */
export type Sequences = { readonly ids: Int32Array; readonly offsets: Int32Array };

export const sequencesSchema: z.ZodType<Sequences> = z.object({ ids: int32Schema, offsets: int32Schema });

export function countOf({ offsets }: Sequences): number {
  return offsets.length - 1;
}

export function sequenceAt({ ids, offsets }: Sequences, index: number): Int32Array {
  return ids.subarray(offsets[index], offsets[index + 1]);
}

export function packSequences(count: number, make: (index: number) => Iterable<number>): Sequences {
  const ids: number[] = [];
  const offsets = new Int32Array(count + 1);
  for (let index = 0; index < count; index++) {
    for (const id of make(index)) ids.push(id);
    offsets[index + 1] = ids.length;
  }
  return { ids: new Int32Array(ids), offsets };
}

/** Puts `boundary` before and after each sequence. */
export function bounded(sequences: Sequences, boundary: number): Sequences {
  return packSequences(countOf(sequences), (index) => [boundary, ...sequenceAt(sequences, index), boundary]);
}

export function indexOfTerms(terms: readonly string[]): Map<string, number> {
  return new Map(terms.map((term, id) => [term, id]));
}

/** The first position from `from` to `to` whose value is not below `value`, in ascending values. */
export function lowerBound(values: Int32Array, from: number, to: number, value: number): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Extends the hash of a sequence by one value. It has 52 bits, so that two in one search all but never collide. */
export function extendHash(hash: number, value: number): number {
  const mixed = Math.imul((hash | 0) ^ value, 0x9e3779b1) + Math.floor(hash / 2 ** 32);
  const low = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) + 1;
  const high = Math.imul(Math.floor(hash / 2 ** 32) + value + ((hash | 0) >>> 7), 0xc2b2ae35) >>> 12;
  return high * 2 ** 32 + (low >>> 0);
}
