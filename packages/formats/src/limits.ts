import { IsoglossError, type Place } from '@isogloss/core';

const MIB = 2 ** 20;

export const LIMITS = Object.freeze({
  /** One line, row or file of a folder, after decompression. */
  recordBytes: 64 * MIB,
  /** One unit of TMX or XLIFF, entry of PO or paragraph of an office file, with its markup. */
  unitBytes: 8 * MIB,
  /** Levels of JSON, XML or HTML. */
  nesting: 2000,
  /** Cells or lines of a row, values of a JSON record, or elements and attributes of a unit. */
  fields: 1_000_000,
  /** How many times its size gzip may expand to. Real text stays under 20. */
  expansion: 250,
  /** An office file or an EPUB; also what is unpacked from one, or from a PDF. */
  archiveBytes: 256 * MIB,
  /** A Parquet file or an OPUS archive, which is held as it is packed; also one group of Parquet's rows. */
  corpusBytes: 1024 * MIB,
  /** Markdown, whose parser needs over a hundred times a file's size. */
  markdownBytes: 4 * MIB,
  /** A PDF, and its pages. */
  pdfBytes: 128 * MIB,
  pages: 5000,
  /** A matrix, model or index, which is held whole. */
  matrixBytes: 4096 * MIB,
  /** The rows of a matrix, and also its columns. */
  matrixSide: 50_000_000,
});

function sizeInWords(bytes: number): string {
  return `${Math.round(bytes / MIB).toLocaleString('en')} MiB`;
}

export function recordTooLarge(
  place: Place,
  what = 'A record',
  limit: number = LIMITS.recordBytes,
): IsoglossError {
  return new IsoglossError('limit', `${what} is larger than the limit of ${sizeInWords(limit)}.`, {
    place,
    remedy: 'Check that the file is in the format that you meant, or split it.',
  });
}

export function nestedTooDeeply(place: Place): IsoglossError {
  return new IsoglossError('limit', `The nesting is deeper than the limit of ${LIMITS.nesting} levels.`, {
    place,
  });
}

export function tooManyFields(place: Place): IsoglossError {
  const limit = LIMITS.fields.toLocaleString('en');
  return new IsoglossError('limit', `A record has more than the limit of ${limit} fields.`, { place });
}
