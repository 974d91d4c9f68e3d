import type { TableRow } from '@isogloss/core';
import type { Memory } from '@isogloss/formats';
import { counted } from '../../model/notes.js';
import { unitsOf } from './units.js';
import type { Verdicts } from './verdicts.js';

export type CleanRow = {
  /** The unit's own, such as its `tuid`, or else its number from 1. */
  readonly id: string;
  readonly source: string;
  readonly target: string;
  /** The probability that the unit is sound. One that is a draft, or in other languages, has none. */
  readonly score?: number;
  /** Its likeliest fault, if it is rejected or more likely faulty than not. */
  readonly reason: string;
};

export interface Cleaning {
  /** For `writeMemory`. In a table the units show their scores and reasons, and otherwise they are unchanged. */
  readonly kept: Memory;
  readonly rejected: Memory;
  /** Every unit, in order. */
  rows(): Iterable<CleanRow>;
}

const SHOWN = ['id', 'source', 'target', 'score', 'reason'];

export function sortUnits(memory: Memory, verdicts: Verdicts, threshold: number): Cleaning {
  const displaced = ['score', 'reason'].filter((column) => memory.columns.includes(column));
  const others = memory.columns.filter((column) => !SHOWN.includes(column));
  const annotatedColumns = [
    ...new Set([...SHOWN, ...displaced.map((column) => `earlier_${column}`), ...others]),
  ];

  function rowOf(cells: TableRow, at: number): CleanRow {
    const { score, reason = '' } = verdicts.get(at) ?? {};
    return {
      id: String(cells.id || at + 1),
      source: String(cells.source ?? ''),
      target: String(cells.target ?? ''),
      score,
      reason: (score ?? 1) < Math.max(threshold, 0.5) ? reason : '',
    };
  }
  const share = (wantsKept: boolean): Memory => ({
    ...memory,
    annotatedColumns,
    *parts() {
      let at = 0;
      for (const part of memory.parts()) {
        if (part.unit === undefined) {
          // What stands between units belongs to the kept ones, so only they can lose it.
          yield wantsKept ? part : { ...part, extras: [] };
          continue;
        }
        const { cells } = part.unit;
        const row = rowOf(cells, at++);
        if ((row.score ?? 1) >= threshold !== wantsKept) continue;
        const earlier = Object.fromEntries(displaced.map((column) => [`earlier_${column}`, cells[column]]));
        yield { ...part, annotations: { ...earlier, ...row } };
      }
    },
  });
  return {
    kept: share(true),
    rejected: share(false),
    *rows() {
      let at = 0;
      for (const { cells } of unitsOf(memory)) yield rowOf(cells, at++);
    },
  };
}

export function summaryOf(verdicts: Verdicts, threshold: number): string {
  const reasons = new Map<string, number>();
  let [kept, unjudged] = [0, 0];
  for (let at = 0; at < verdicts.length; at++) {
    const verdict = verdicts.get(at);
    if (verdict === undefined) unjudged++;
    else if (verdict.score >= threshold) kept++;
    else reasons.set(verdict.reason, (reasons.get(verdict.reason) ?? 0) + 1);
  }
  const counts = [...reasons]
    .sort((a, b) => b[1] - a[1])
    .map(([reason, count]) => `${reason} (${count.toLocaleString('en')})`);
  return [
    `Kept ${kept.toLocaleString('en')} of ${counted(verdicts.length - unjudged, 'unit')}.`,
    ...(counts.length > 0 ? [`Rejected: ${counts.join(', ')}.`] : []),
    ...(unjudged > 0
      ? [`Passed on ${counted(unjudged, 'more unit')} unjudged, as unfinished or in other languages.`]
      : []),
  ].join(' ');
}
