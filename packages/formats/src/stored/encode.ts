import type { State } from '@isogloss/core';
import { checksumOf } from './checksum.js';
import { BLANK_CHECKSUM, CHECKSUM_AT, LENGTH_BYTES, TENSOR_TYPES } from './layout.js';
import { splitState } from './split.js';

export interface StoredContent {
  /** What the file is, in a word that messages can use: "model", "index". */
  readonly type: string;
  /** The version of that type's state, from 1. */
  readonly version: number;
  readonly state: State;
}

/** The file in pieces, most of them views on the state's own tensors. */
export async function encodePieces({
  type,
  version,
  state,
}: StoredContent): Promise<{ pieces: Uint8Array[]; checksum: string }> {
  // With the widest elements first, every tensor is aligned and there are no gaps.
  const tensors = splitState(state).sort(
    (a, b) => TENSOR_TYPES[b.dtype].BYTES_PER_ELEMENT - TENSOR_TYPES[a.dtype].BYTES_PER_ELEMENT,
  );
  const metadata = { format: 'isogloss', checksum: BLANK_CHECKSUM, type, version: String(version) };
  // Joined by hand, because an object would put a name such as "0" before the metadata.
  const fields = [`"__metadata__":${JSON.stringify(metadata)}`];
  let end = 0;
  for (const { name, dtype, shape, pieces } of tensors) {
    const start = end;
    for (const piece of pieces) end += piece.length;
    fields.push(`${JSON.stringify(name)}:${JSON.stringify({ dtype, shape, data_offsets: [start, end] })}`);
  }
  const encoder = new TextEncoder();
  const json = encoder.encode(`{${fields.join(',')}}`);
  const header = new Uint8Array(LENGTH_BYTES + Math.ceil(json.length / 8) * 8).fill(0x20);
  new DataView(header.buffer).setBigUint64(0, BigInt(header.length - LENGTH_BYTES), true);
  header.set(json, LENGTH_BYTES);

  const pieces = [header, ...tensors.flatMap((tensor) => tensor.pieces)];
  const checksum = await checksumOf(pieces);
  header.set(encoder.encode(checksum), CHECKSUM_AT);
  return { pieces, checksum };
}

/** Any state as one file in the safetensors layout, with a checksum. */
export async function encodeStored(content: StoredContent): Promise<Uint8Array> {
  const { pieces } = await encodePieces(content);
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
