import type { TableRow } from '@isogloss/core';
import type { MemoryTable } from '../tools.js';
import { idsOf, type Project, pairOf, type Row } from './project.js';
import { type Status, statusOf } from './rows.js';

/** Which rows to leave out, besides the unpaired and the unlikely. A confirmed row goes in unless it is a repeat. */
export interface Omissions {
  readonly unconfirmed?: boolean;
  readonly warned?: boolean;
  readonly repeat?: boolean;
}

export type Fate = Status | 'unconfirmed' | 'warned' | 'repeat';

export const GOING_IN: readonly Fate[] = ['confirmed', 'edited', 'sure', 'doubtful'];

/** For each row, why it goes into the memory or stays out. */
export function fatesOf(
  rows: readonly Row[],
  threshold: number,
  omit: Omissions,
  hasWarning: (row: Row) => boolean,
): Fate[] {
  const seen = new Set<string>();
  return rows.map((row) => {
    const status = statusOf(row, threshold);
    if (!GOING_IN.includes(status)) return status;
    if (omit.unconfirmed && !row.isConfirmed) return 'unconfirmed';
    if (omit.warned && !row.isConfirmed && hasWarning(row)) return 'warned';
    if (!omit.repeat) return status;
    const key = JSON.stringify([row.source, row.target]);
    if (seen.has(key)) return 'repeat';
    seen.add(key);
    return status;
  });
}

/** Aligned rows get the columns that `isogloss segments` writes, and the units of a memory keep their own. */
export function memoryTable(project: Project, rows: readonly Row[]): MemoryTable {
  const units = rows.map(({ pair, source, target, score, isConfirmed, cells }): TableRow => {
    if (cells !== undefined) return { source, target, ...cells };
    const ids = idsOf(project, pairOf(pair));
    const rounded = score === undefined ? undefined : Number(score.toFixed(6));
    return { source_id: ids.source, target_id: ids.target, source, target, score: isConfirmed ? 1 : rounded };
  });
  const columns = new Set(units.flatMap((unit) => Object.keys(unit)));
  const isMemory = rows.some(({ cells }) => cells !== undefined);
  return { columns: [...columns], rows: units, languages: project.languages, isMemory };
}
