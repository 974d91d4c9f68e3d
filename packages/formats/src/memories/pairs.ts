import type { Input, MemoryPart, PairRecord, Sides, Unit } from '@isogloss/core';
import { textOf } from '../writers/cells.js';

export const LACKING = 'lacking one of the two languages';
export const OTHER_LANGUAGES = 'being in other languages';
export const DRAFT = 'a draft';
export const FUZZY = 'fuzzy';

/** The two texts of a unit that is a finished translation; otherwise why it is none. */
export function sidesOf({ cells, unfinished }: Unit): Sides<string> | string {
  const [source, target] = [textOf(cells, 'source'), textOf(cells, 'target')];
  return unfinished ?? (source.trim() === '' || target.trim() === '' ? LACKING : { source, target });
}

/** The pairs among a memory's units. One with no id of its own goes by its number among the units, or the pairs. */
export async function* pairsAmong(
  parts: AsyncIterable<MemoryPart>,
  input: Input,
  { numbersPairs = false } = {},
): AsyncGenerator<PairRecord> {
  const uniqueId = createIdMaker();
  let units = 0;
  for await (const { unit } of parts) {
    if (unit === undefined) continue;
    units++;
    const sides = sidesOf(unit);
    if (typeof sides === 'string') input.leaveOut(sides, unit.line);
    else if (numbersPairs) yield { line: unit.line, ...sides };
    else yield { line: unit.line, id: uniqueId(textOf(unit.cells, 'id') || String(units)), ...sides };
  }
}

/** Tools repeat their unit ids freely, within a file or across the files in it. A repeat gets `#2`, `#3`, … */
export function createIdMaker(): (id: string) => string {
  const uses = new Map<string, number>();
  return function unique(id: string): string {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    return count === 1 ? id : unique(`${id}#${count}`);
  };
}
