import { IsoglossError, type Place } from '@isogloss/core';

const MIB = 2 ** 20;

export const LIMITS = Object.freeze({
  /** One line, row, translation unit or file of a folder, after decompression. */
  recordBytes: 64 * MIB,
  /** Levels of JSON, XML or HTML. */
  nesting: 512,
  /** Fields of a table's row, or values and keys of a JSON record. */
  fields: 1_000_000,
  /** How many times its size gzip may expand to, once past `recordBytes`. Text stays under 20. */
  expansion: 200,
  /** A matrix, which is held whole. */
  matrixBytes: 4096 * MIB,
});

export function sizeInWords(bytes: number): string {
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
