const BLOCK_BYTES = 4 << 20;
const BLOCKS_AT_ONCE = 4;
const DIGEST_BYTES = 32;

/**
 * The SHA-256 of the SHA-256 digests of each 4 MiB of the pieces, joined. `crypto.subtle` can neither
 * stream nor read shared memory; blocks spare a copy of the whole file, and are hashed side by side.
 */
export async function checksumOf(pieces: readonly Uint8Array[]): Promise<string> {
  const digests: Promise<ArrayBuffer>[] = [];
  for (const block of blocksOf(pieces)) {
    digests.push(crypto.subtle.digest('SHA-256', block));
    await digests.at(-BLOCKS_AT_ONCE);
  }
  const joined = new Uint8Array(digests.length * DIGEST_BYTES);
  for (const [index, digest] of digests.entries())
    joined.set(new Uint8Array(await digest), index * DIGEST_BYTES);
  const total = new Uint8Array(await crypto.subtle.digest('SHA-256', joined));
  return Array.from(total, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** One buffer serves every block, because `digest` copies its argument before it returns. */
function* blocksOf(pieces: readonly Uint8Array[]): Generator<Uint8Array<ArrayBuffer>> {
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const block = new Uint8Array(Math.min(size, BLOCK_BYTES));
  let filled = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      const part = piece.subarray(at, at + BLOCK_BYTES - filled);
      block.set(part, filled);
      at += part.length;
      filled = (filled + part.length) % BLOCK_BYTES;
      if (filled === 0) yield block;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}
