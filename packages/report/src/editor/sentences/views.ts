import type { PairKey, Project, Row } from '../model/project.js';
import { statusOf } from '../model/rows.js';
import { searchable } from '../parts/text.js';

export const VIEWS = ['All', 'To check', 'Unpaired', 'Warnings', 'Edited', 'Confirmed'] as const;
export type View = (typeof VIEWS)[number];

export const searchText = searchable(({ source, target }: Row) => `${source}\n${target}`);

/** For each view, the positions of its rows, of those that are in a kept pair and hold the folded text `wanted`. */
export function linesOf(
  { rows, sentenceThreshold }: Project,
  kept: ReadonlySet<PairKey>,
  warningsOf: (row: Row) => readonly string[],
  wanted: string,
): Record<View, number[]> {
  const lines: Record<View, number[]> = {
    All: [],
    'To check': [],
    Unpaired: [],
    Warnings: [],
    Edited: [],
    Confirmed: [],
  };
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (!kept.has(row.pair) || (wanted !== '' && !searchText(row).includes(wanted))) continue;
    const status = statusOf(row, sentenceThreshold);
    const isWarned = warningsOf(row).length > 0;
    lines.All.push(at);
    if (row.isConfirmed) lines.Confirmed.push(at);
    else if (isWarned || (status !== 'sure' && status !== 'edited')) lines['To check'].push(at);
    if (status === 'unpaired') lines.Unpaired.push(at);
    if (status === 'edited') lines.Edited.push(at);
    if (isWarned) lines.Warnings.push(at);
  }
  return lines;
}
