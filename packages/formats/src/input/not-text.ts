import type { Input } from '@isogloss/core';
import { fault } from './fault.js';
import { CR, LF } from './text.js';

// Files that would be read as nonsense, or skipped line by line. They get one error that names the cause.

const DECOMPRESS = 'Decompress it first, or pipe it in as "-". Only gzip is read as it is.';

const SIGNATURES = [
  { start: 'fffe', what: 'UTF-16, not UTF-8', remedy: 'Pass --encoding utf-16.' },
  { start: 'feff', what: 'UTF-16, not UTF-8', remedy: 'Pass --encoding utf-16.' },
  { start: '504b0304', what: 'a workbook or a zip archive', remedy: 'Save it as CSV, or unpack it.' },
  { start: 'd0cf11e0', what: 'an old Office file', remedy: 'Save it as CSV or as .docx.' },
  { start: '28b52ffd', what: 'compressed with zstd', remedy: DECOMPRESS },
  { start: 'fd377a58', what: 'compressed with xz', remedy: DECOMPRESS },
  { start: '425a6839', what: 'compressed with bzip2', remedy: DECOMPRESS },
  { start: '255044462d', what: 'a PDF', remedy: 'Extract its text first, with a tool such as pdftotext.' },
];

export function ensureText(input: Input): void {
  if (input.encoding !== undefined) return;
  const sample = Buffer.from(input.head.subarray(0, 256));
  const start = sample.toString('hex', 0, 8);
  const known = SIGNATURES.find((signature) => start.startsWith(signature.start));
  if (known !== undefined) throw fault(input, `The file is ${known.what}.`, known.remedy);
  if (sample.filter((byte) => byte === 0).length > 2 + sample.length / 4) {
    throw fault(
      input,
      'The file is not UTF-8 text.',
      'If it is UTF-16, pass --encoding utf-16le or utf-16be.',
    );
  }
}

export function ensureLines(input: Input): void {
  ensureText(input);
  const { head } = input;
  if (head.includes(LF) || head.indexOf(CR) === head.lastIndexOf(CR)) return;
  throw fault(
    input,
    'The lines end in CR alone, and a record ends only at LF.',
    'Save it with Unix or Windows line endings.',
  );
}
