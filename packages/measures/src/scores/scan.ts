import type { AnyPlugin, MeasureInput, ScoreRow, Task } from '@isogloss/core';
import { Leaders } from '@isogloss/linalg';
import { ensureFewEnough, PairList, type Pairs } from './pairs.js';
import { openRows } from './rows.js';

/** One of the questions that `Scores` answers, with its k, its number of entries or its value. */
export type Query = { readonly kind: 'best' | 'top' | 'above'; readonly bound: number };

export interface Findings {
  /** Pairs that their own row decides. */
  readonly certain: Pairs;
  /** Pairs that lead on this thread so far. Those that lead over all rows are among them. */
  readonly contenders: Pairs;
}

/** The groups in which pairs compete across rows: the columns, or one for the whole matrix, or none. */
export function contestFor({ kind, bound }: Query, rows: number, columns: number): Leaders {
  if (kind === 'best') return new Leaders(columns, Math.min(bound, rows));
  return kind === 'top' ? new Leaders(1, Math.min(bound, rows * columns)) : new Leaders(0, 0);
}

/** Block b has the rows b, b + blocks, and so on, so that each gets its share of the common words. */
export const scanTask: Task<
  { input: MeasureInput; query: Query; blocks: number; memory: number },
  Findings,
  AnyPlugin<'measure'>
> = {
  module: import.meta.url,
  name: 'scanTask',
  open({ input, query, blocks, memory }, measure) {
    const { kind, bound } = query;
    const rows = input.rows.terms.length;
    const columns = input.columns.terms.length;
    const rowAt = openRows(measure, input);
    const contest = contestFor(query, rows, columns);
    const inRow = new Leaders(1, kind === 'best' ? Math.min(bound, columns) : 0);
    const [certain, contenders] = [new PairList(), new PairList()];
    let passed = 0;

    function scanRow(row: number): void {
      const { indices, scores } = rowAt(row);
      const itself = input.monolingual ? row : -1;
      for (let at = 0; at < indices.length; at++) {
        const column = indices[at];
        if (column === itself) continue;
        if (kind !== 'above') {
          const group = kind === 'best' ? column : 0;
          if (scores[at] >= contest.floors[group]) contest.offer(group, scores[at], row * columns + column);
        } else if (scores[at] > bound) {
          ensureFewEnough(++passed, memory);
          certain.add(scores[at], row * columns + column);
        }
      }
      if (kind !== 'best') return;
      rankRow({ indices, scores }, itself, inRow);
      inRow.forEach(0, (score, column) => certain.add(score, row * columns + column));
    }

    return (block) => {
      for (let row = block; row < rows; row += blocks) scanRow(row);
      const addIfNew = (score: number, id: number): void => {
        if (Math.floor(id / columns) % blocks === block) contenders.add(score, id);
      };
      for (let group = 0; group < contest.floors.length; group++) contest.forEach(group, addIfNew);
      return { certain: certain.take(), contenders: contenders.take() };
    };
  },
};

const STRIDE = 16;

/** Scores tend to rise as words get rarer. Read in order, nearly every one would lead for a moment. */
function rankRow({ indices, scores }: ScoreRow, itself: number, leaders: Leaders): void {
  const { floors } = leaders;
  leaders.clear(0);
  for (let phase = 1; phase <= STRIDE; phase++) {
    for (let at = indices.length - phase; at >= 0; at -= STRIDE) {
      if (scores[at] >= floors[0] && indices[at] !== itself) leaders.offer(0, scores[at], indices[at]);
    }
  }
}
