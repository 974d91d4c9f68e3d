import { type Input, IsoglossError } from '@isogloss/core';
import { fault } from './fault.js';
import { hasExtension } from './names.js';
import { CR, LF } from './text.js';

// Files that would be read as nonsense, or skipped line by line. They get one error that names the cause.

const DECOMPRESS = 'Decompress it first, or pipe it in as "-". Only gzip and zstd are read as they are.';

const SIGNATURES = [
  {
    start: '504b0304',
    what: 'a zip archive or an office file',
    remedy: 'Unpack it, or give it its extension, such as .docx or .xlsx.',
  },
  { start: 'd0cf11e0', what: 'an old Office file', remedy: 'Save it as .docx, .xlsx or .pptx.' },
  { start: '1f8b08', what: 'compressed with gzip', remedy: 'Decompress it first.' },
  { start: '28b52ffd', what: 'compressed with zstd', remedy: 'Decompress it first.' },
  { start: 'fd377a58', what: 'compressed with xz', remedy: DECOMPRESS },
  { start: '425a6839', what: 'compressed with bzip2', remedy: DECOMPRESS },
  {
    start: 'de120495',
    what: 'a compiled gettext catalogue',
    remedy: 'Turn it into a .po file with msgunfmt.',
  },
  { start: '255044462d', what: 'a PDF', remedy: 'Name it .pdf, or pass --input-format pdf.' },
];

interface UnreadFormat {
  readonly extensions: readonly string[];
  readonly what: string;
  readonly remedy: string;
}

/** Documents that clients send, and that no reader takes. */
const UNREAD_FORMATS: readonly UnreadFormat[] = [
  { extensions: ['.doc', '.dot'], what: 'Word 97–2003 (.doc)', remedy: 'save it as .docx' },
  { extensions: ['.xls', '.xlsb'], what: 'binary Excel (.xls, .xlsb)', remedy: 'save it as .xlsx' },
  { extensions: ['.ppt', '.pps'], what: 'PowerPoint 97–2003 (.ppt)', remedy: 'save it as .pptx' },
  { extensions: ['.pages', '.numbers'], what: 'Apple iWork', remedy: 'export it for Office' },
  { extensions: ['.indd', '.idml'], what: 'InDesign', remedy: 'export it as EPUB or PDF' },
  { extensions: ['.mobi', '.azw', '.azw3'], what: 'Kindle', remedy: 'convert it to EPUB' },
  { extensions: ['.ass', '.ssa'], what: 'SubStation Alpha', remedy: 'convert it to .srt' },
  { extensions: ['.mht', '.mhtml'], what: 'MHTML', remedy: 'save it as .html' },
];

export function unreadFormat(path: string): UnreadFormat | undefined {
  return UNREAD_FORMATS.find(({ extensions }) => hasExtension(path, extensions));
}

export function ensureReadFormat(file: string): void {
  const format = unreadFormat(file);
  if (format === undefined) return;
  throw new IsoglossError('input', `The format ${format.what} is not read: ${format.remedy}.`, {
    place: { file },
  });
}

/** A corpus may well be named `train.doc`, so an extension alone refuses no file that was asked for by name. */
export function isPlainText(input: Input): boolean {
  const first = input.firstLines().at(0)?.text ?? '';
  return !/^(\[Script Info\]|MIME-Version:|From: <)|[\0\ufffd]/.test(first);
}

export function ensureText(input: Input): void {
  const sample = input.head.subarray(0, 256);
  const start = Array.from(sample.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const known = SIGNATURES.find((signature) => start.startsWith(signature.start));
  if (known !== undefined) throw fault(input, `The file is ${known.what}.`, known.remedy);
  if (input.encoding === undefined && sample.filter((byte) => byte === 0).length > 2 + sample.length / 4) {
    throw fault(
      input,
      'The file is not UTF-8 text.',
      'Save it as UTF-8. Or, if all the files of the job are UTF-16, pass --encoding utf-16le or utf-16be.',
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
