import { type Tensor, z } from '@isogloss/core';

// The safetensors layout: the header's length in 8 bytes, a JSON header, then the tensors with no gaps.

export const LENGTH_BYTES = 8;

/** Every header opens with this, which marks the file as ours and fixes the place of the checksum. */
export const OPENING = '{"__metadata__":{"format":"isogloss","checksum":"';
export const CHECKSUM_AT = LENGTH_BYTES + OPENING.length;
export const BLANK_CHECKSUM = '0'.repeat(64);

/** The tensor that holds the state as JSON. It is kept out of the header, which Python limits to 100 MB. */
export const OUTLINE = 'state.json';

export const TENSOR_TYPES = {
  F64: Float64Array,
  F32: Float32Array,
  I32: Int32Array,
  I8: Int8Array,
  U8: Uint8Array,
} as const;

export type Dtype = keyof typeof TENSOR_TYPES;

const DTYPES = Object.keys(TENSOR_TYPES) as Dtype[];

export function dtypeOf(value: unknown): Dtype | undefined {
  return DTYPES.find((dtype) => value instanceof TENSOR_TYPES[dtype]);
}

export function bytesOf({ buffer, byteOffset, byteLength }: Tensor): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export const metadataSchema = z.object({ type: z.string(), version: z.string().regex(/^\d+$/) });

export const entrySchema = z.object({
  dtype: z.enum(DTYPES),
  data_offsets: z.tuple([z.int().min(0), z.int().min(0)]),
});

export type Entry = z.output<typeof entrySchema>;

/** A place in the state that a tensor fills: as it is, or as a long array in lines of JSON. */
export interface Slot {
  readonly path: readonly (string | number)[];
  readonly tensor: string;
  readonly as: 'tensor' | 'array';
}

/** The state with `null` in each slot. Slots are listed apart, so that no key of the state is reserved. */
export interface Outline {
  readonly state: unknown;
  readonly slots: readonly Slot[];
}
