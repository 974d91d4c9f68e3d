import { bothSides, type MemoryPart, SIDES, type Sides, type TableRow } from '@isogloss/core';
import { textOf } from '../writers/cells.js';
import { columnNamed } from './columns.js';
import { OTHER_LANGUAGES } from './pairs.js';

/** A translation memory that has been read through once, and can be gone through again. */
export interface Memory {
  /** Those that were asked for or, failing that, stated. */
  readonly languages?: Sides<string>;
  /** As the first units state them: `en-US` where `en` was asked for. */
  readonly statedLanguages: Partial<Sides<string>>;
  /** Every column that a unit has. */
  readonly columns: readonly string[];
  /** Those of the columns that hold texts in further languages. */
  readonly otherLanguages: readonly string[];
  /** The dialect that all of its files share, if they do. In that format it is written back as it was. */
  readonly dialect?: string;
  /** The columns for a table, which also shows what was found out about each unit: its `annotations`. */
  readonly annotatedColumns?: readonly string[];
  parts(): Iterable<MemoryPart & { readonly annotations?: TableRow }>;
}

/** Where the parts of a memory wait. An array will do. */
export interface PartStore extends Iterable<MemoryPart> {
  push(part: MemoryPart): unknown;
}

/** Gathers the parts of one file, or of several in turn, each of which begins with a `start`. */
export async function collectMemory(
  parts: AsyncIterable<MemoryPart>,
  wanted: Sides<string> | undefined,
  store: PartStore = [],
): Promise<Memory> {
  const columns = new Set<string>();
  const dialects = new Set<string | undefined>();
  const stated: { source?: string; target?: string } = {};
  let end: MemoryPart | undefined;
  for await (const part of parts) {
    const { unit, edge, extras } = part;
    if (edge === 'end') end = part;
    else if (edge === 'start' && dialects.size > 0) store.push({ edge, extras });
    else store.push(part);
    if (edge === 'start') dialects.add(part.dialect);
    if (unit === undefined || unit.unfinished === OTHER_LANGUAGES) continue;
    for (const column of Object.keys(unit.cells)) columns.add(column);
    for (const side of SIDES) stated[side] ||= textOf(unit.cells, `${side}.lang`) || undefined;
  }
  if (end !== undefined) store.push(end);
  const ordered = [...new Set([...columns, ...SIDES])];
  // A table keeps its own order.
  if (!dialects.has(undefined)) ordered.sort((a, b) => rankOf(a) - rankOf(b));
  return {
    languages:
      wanted ?? (stated.source && stated.target ? bothSides((side) => stated[side] ?? '') : undefined),
    statedLanguages: stated,
    columns: ordered,
    otherLanguages: ordered.filter((header) => rankOf(header) === 0),
    dialect: dialects.size === 1 ? [...dialects][0] : undefined,
    parts: () => store,
  };
}

const FIRST = ['id', 'source', 'target'];

/** What a translator reads comes first, and what only a program needs comes last. */
function rankOf(header: string): number {
  const { kind } = columnNamed(header);
  if (FIRST.includes(header)) return FIRST.indexOf(header) - FIRST.length;
  return kind === 'text' ? 0 : kind === 'lang' ? 2 : kind === 'markup' ? 3 : 1;
}
