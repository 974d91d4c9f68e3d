import type { Place } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../limits.js';

export const CHUNK_BYTES = 1 << 18;
export const HEAD_BYTES = 1 << 16;

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** For a format that is parsed whole. The bytes are a copy, which the caller may give away. */
export async function gather(
  chunks: AsyncIterable<Uint8Array>,
  place: Place,
  limit: number = LIMITS.recordBytes,
): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit) throw recordTooLarge(place, 'The file', limit);
    parts.push(chunk);
  }
  return concat(parts);
}

export async function* chunksOf(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    yield bytes.subarray(start, start + CHUNK_BYTES);
}
