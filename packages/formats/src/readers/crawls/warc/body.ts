import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { gather } from '../../../input/chunks.js';
import { compressionOf, decompress } from '../../../input/decompress.js';
import { LIMITS } from '../../../limits.js';

const WITHIN_LIMIT = { maxOutputLength: LIMITS.recordBytes };

/** The body of an HTTP response as the server had it, without its transfer and content codings. Throws if it is damaged. */
export async function decodeBody(sent: Buffer, fields: ReadonlyMap<string, string>): Promise<Uint8Array> {
  const codings = ['content-encoding', 'transfer-encoding'].flatMap(
    (name) =>
      fields
        .get(name)
        ?.toLowerCase()
        .match(/[\w-]+/g) ?? [],
  );
  let body = sent;
  for (const coding of codings.reverse()) body = await undo(coding, body);
  return body;
}

/** Some crawlers store the decoded body under the header as it was sent, so a coding is undone only where it shows. */
async function undo(coding: string, body: Buffer): Promise<Buffer> {
  if (coding === 'chunked') return chunkAt(body, 0) === undefined ? body : joinChunks(body);
  if (coding.endsWith('gzip') && compressionOf(body) === 'gzip') return gunzipSync(body, WITHIN_LIMIT);
  if (coding === 'zstd' && compressionOf(body) === 'zstd')
    return Buffer.from(await gather(decompress('zstd', [body], { file: '' }), { file: '' }));
  if (/^\s*(<[!?a-z]|%PDF-)/i.test(body.toString('utf8', 0, 256))) return body;
  if (coding === 'br') return brotliDecompressSync(body, WITHIN_LIMIT);
  // RFC 9110 says that deflate has zlib's wrapper, and that some servers leave it off.
  if (coding === 'deflate') return (hasZlibHeader(body) ? inflateSync : inflateRawSync)(body, WITHIN_LIMIT);
  return body;
}

function hasZlibHeader(body: Buffer): boolean {
  return (body[0] & 0x0f) === 8 && body.readUInt16BE(0) % 31 === 0;
}

function joinChunks(body: Buffer): Buffer {
  const joined = Buffer.allocUnsafe(body.length);
  let size = 0;
  for (let chunk = chunkAt(body, 0); chunk !== undefined; chunk = chunkAt(body, chunk.end)) {
    if (chunk.start === chunk.end) return joined.subarray(0, size);
    size += body.copy(joined, size, chunk.start, chunk.end);
  }
  throw new RangeError('The last chunk is missing.');
}

/** Where the data lies of the chunk whose size is stated at `offset`. */
function chunkAt(body: Buffer, offset: number): { start: number; end: number } | undefined {
  const line = /^(?:\r?\n)?([\da-f]+)[ \t]*(?:;.*)?\r?\n/i.exec(
    body.toString('latin1', offset, offset + 256),
  );
  if (line === null) return undefined;
  const start = offset + line[0].length;
  return { start, end: start + Number.parseInt(line[1], 16) };
}
