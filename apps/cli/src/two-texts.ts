import type { Choice } from '@isogloss/core';
import { countPlainLines } from '@isogloss/formats';
import type { Invocation } from './invocation.js';
import type { SegmentFlags } from './segment-flags.js';

/** Two plain files are parallel line by line if they can be, and if no flag says that they are whole texts. */
export async function formatOfTexts(
  { reading, note }: Invocation,
  paths: readonly string[],
  { lines, anyOrder }: SegmentFlags,
): Promise<Choice | undefined> {
  if (paths.length !== 2 || reading.format !== undefined) return reading.format;
  const [source, target] = await Promise.all(paths.map((path) => countPlainLines(path, reading)));
  if (source === undefined || target === undefined) return undefined;
  if (source !== target || lines !== undefined || anyOrder) {
    note(`Each file was taken as one document, of ${source} and ${target} lines.`);
    return 'text';
  }
  if (source > 1) {
    note(
      `Both files have ${source} lines, so each line was taken to go with the line of the same number. ` +
        'If it does not, add --input-format text, which takes each file as one document.',
    );
  }
  return undefined;
}
