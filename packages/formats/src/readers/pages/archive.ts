import { type Input, isIsoglossError } from '@isogloss/core';
import { chunksOf, gather } from '../../input/chunks.js';
import { fault } from '../../input/fault.js';
import { decode } from '../../input/text.js';
import { LIMITS, recordTooLarge } from '../../limits.js';
import { readUnits, statedEncoding, type Unit, type Vocabulary } from '../xml/units.js';

/** The parts of a zip archive that a reader asked for. Any fault in them is reported as the file being damaged. */
export interface Archive {
  readonly parts: ReadonlyMap<string, Uint8Array>;
  text(name: string): AsyncIterable<string>;
  units(name: string, vocabulary: Vocabulary): AsyncIterable<Unit>;
  damaged(): Error;
}

/** Deflate adds a few bytes to what it cannot compress. */
const MOST_GROWTH = 1024;

/** `kind` is what the file should be, such as "a .docx file". */
export async function openArchive(
  input: Input,
  kind: string,
  isWanted: (name: string) => boolean,
): Promise<Archive> {
  const place = { file: input.name };
  const damaged = (): Error =>
    fault(
      input,
      `This is not ${kind}, or it is damaged or has a password.`,
      'Save it again, without a password.',
    );
  const { unzipSync } = await import('fflate');
  const bytes = await gather(input.bytes(), place, LIMITS.archiveBytes);
  let parts: Map<string, Uint8Array>;
  let total = 0;
  try {
    // Each part is held to the size that it declares, so that a small file cannot fill the memory by expanding.
    const files = unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (!isWanted(name)) return false;
        if (size > 2 * originalSize + MOST_GROWTH) throw damaged();
        total += Math.max(size, originalSize);
        if (total > LIMITS.archiveBytes) throw recordTooLarge(place, 'What is inside', LIMITS.archiveBytes);
        return true;
      },
    });
    parts = new Map(Object.entries(files));
  } catch (error) {
    throw isIsoglossError(error) ? error : damaged();
  }

  async function* guarded<T>(items: AsyncIterable<T>): AsyncGenerator<T> {
    try {
      yield* items;
    } catch (error) {
      throw isIsoglossError(error) && error.code === 'limit' ? error : damaged();
    }
  }
  async function* text(name: string): AsyncGenerator<string> {
    const part = parts.get(name);
    if (part === undefined) throw damaged();
    yield* guarded(decode(chunksOf(part), await statedEncoding(part), input.name));
  }
  return {
    parts,
    text,
    damaged,
    units: (name, vocabulary) => guarded(readUnits(input, text(name), vocabulary)),
  };
}

/** The name of the part that an address in the part `from` leads to. */
export function partAt(address: string, from: string): string {
  try {
    return decodeURIComponent(new URL(address, `zip://archive/${encodeURI(from)}`).pathname.slice(1));
  } catch {
    // No part has this name, which is a fault only if the part is needed.
    return address;
  }
}
