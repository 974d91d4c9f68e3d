import type { Place } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../../limits.js';

/** Deflate expands about a thousandfold at most, so each step gives no more than 16 MiB. */
const STEP = 1 << 14;
/** How far before a stream its dictionary is looked for. */
const DICTIONARY_BYTES = 1000;
/** Pictures and attachments may be large, and are not unpacked to get the text. */
const NOT_UNPACKED = /\/Subtype\s*\/Image|\/EmbeddedFile/;

/** PDF.js unpacks a stream whole and without limit, so the compressed ones that could be too large are tried first. */
export async function ensureStreamsFit(pdf: Uint8Array, place: Place): Promise<void> {
  const { Unzlib } = await import('fflate');
  const ascii = new TextDecoder('latin1').decode(pdf);
  let total = 0;
  for (const { 0: keyword, index } of ascii.matchAll(/(?<!end)stream\r?\n/g)) {
    const before = ascii.slice(Math.max(0, index - DICTIONARY_BYTES), index);
    if (NOT_UNPACKED.test(before.slice(before.lastIndexOf('endobj') + 1))) continue;
    const start = index + keyword.length;
    const found = ascii.indexOf('stream', start);
    const end = found < 0 ? pdf.length : found;
    const inflater = new Unzlib((chunk) => {
      total += chunk.length;
    });
    try {
      for (let at = start; end - start > STEP && at < end && total <= LIMITS.archiveBytes; at += STEP)
        inflater.push(pdf.subarray(at, Math.min(at + STEP, end)));
    } catch {
      // It is encrypted, damaged, or not deflated, all of which is for PDF.js to deal with.
    }
    if (total > LIMITS.archiveBytes) throw recordTooLarge(place, 'What is inside', LIMITS.archiveBytes);
  }
}
