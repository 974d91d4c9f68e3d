import {
  type Input,
  type MemoryPart,
  type PairRecord,
  type Reader,
  SIDES,
  type Sides,
  type Unit,
} from '@isogloss/core';
import { textOf } from '../writers/cells.js';
import { OTHER_LANGUAGES } from './pairs.js';
import type { Variety } from './varieties.js';

export function unitOfPair({ id, source, target, label, line }: PairRecord): Unit {
  return {
    line,
    cells: { ...(id !== undefined && { id }), source, target, ...(label !== undefined && { label }) },
  };
}

/** The parts of one file of pairs, in any format, beginning with a `start`. */
export async function* partsOf(reader: Reader, input: Input): AsyncGenerator<MemoryPart> {
  if (reader.memory !== undefined) yield* reader.memory(input);
  else {
    yield { edge: 'start' };
    for await (const pair of reader.pairs?.(input) ?? []) yield { unit: unitOfPair(pair) };
  }
}

/** Each of several files may state its own languages. A unit whose own do not fit the first files' is no pair. */
export function withinVarieties(part: MemoryPart, varieties: Sides<Variety>): MemoryPart {
  const { unit } = part;
  if (unit === undefined) return part;
  const tags = SIDES.map((side) => [varieties[side], textOf(unit.cells, `${side}.lang`)] as const);
  if (tags.some(([variety, tag]) => tag !== '' && variety.fit(tag) === 0))
    return { ...part, unit: { ...unit, unfinished: OTHER_LANGUAGES } };
  for (const [variety, tag] of tags) variety.take(tag);
  return part;
}
