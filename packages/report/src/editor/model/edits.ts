import { bothSides, SIDES, type Side, type Sides } from '@isogloss/core';
import { counted } from '../parts/text.js';
import type { Step } from './history.js';
import type { Row } from './project.js';
import { isBlank } from './rows.js';

/** Gives the step to take at a cell or, as a sentence, why there is none. No edit leaves its pair of documents. */
export type Edit = (rows: readonly Row[], at: number, side: Side) => Step | string;

/** Scripts that put no space between sentences. */
const ENDS_UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60]$/u;

/** Replaces `count` rows. A row that is left with no text is dropped. */
export function replacing(label: string, at: number, count: number, rows: readonly Row[]): Step {
  const withText = rows.filter((row) => SIDES.some((side) => !isBlank(row[side])));
  return { label, changes: [{ kind: 'rows', at, count, rows: withText }] };
}

/** What the aligner or the user thought of the old texts does not hold for the new ones. */
function withTexts({ pair, cells, source, target }: Row, texts: Partial<Sides<string>>): Row {
  return { pair, cells, source, target, ...texts };
}

function emptyRow({ pair }: Row): Row {
  return { pair, source: '', target: '' };
}

function joined(first: string, second: string): string {
  const start = first.trimEnd();
  return `${start}${ENDS_UNSPACED.test(start) ? '' : ' '}${second.trimStart()}`.trim();
}

export const toggleConfirmed: Edit = (rows, at) => {
  const isConfirmed = !rows[at].isConfirmed;
  return replacing(isConfirmed ? 'Confirmed a row' : 'Unconfirmed a row', at, 1, [
    { ...rows[at], isConfirmed },
  ]);
};

export const deleteRow: Edit = (_, at) => replacing('Deleted a row', at, 1, []);

export function retype(text: string): Edit {
  return (rows, at, side) =>
    replacing('Edited a text', at, 1, [
      { ...withTexts(rows[at], { [side]: text }), isConfirmed: rows[at].isConfirmed },
    ]);
}

/** Joins the next text of its column to a cell. */
export const mergeCells: Edit = (rows, at, side) => {
  let next = at + 1;
  while (rows[next]?.pair === rows[at].pair && isBlank(rows[next][side])) next++;
  if (rows[next]?.pair !== rows[at].pair) return 'No text follows in this document.';
  return replacing('Merged two cells', at, next + 1 - at, [
    withTexts(rows[at], { [side]: joined(rows[at][side], rows[next][side]) }),
    ...rows.slice(at + 1, next),
    withTexts(rows[next], { [side]: '' }),
  ]);
};

export const mergeRows: Edit = (rows, at) => {
  if (rows[at + 1]?.pair !== rows[at].pair) return 'No row follows in this document.';
  const texts = bothSides((side) => joined(rows[at][side], rows[at + 1][side]));
  return replacing('Merged two rows', at, 2, [withTexts(rows[at], texts)]);
};

/** `text` is the cell as it has been typed. Its end fills a gap in the row below, or else starts a row. */
export function split(text: string, offset: number): Edit {
  const [head, tail] = [text.slice(0, offset).trimEnd(), text.slice(offset).trimStart()];
  return (rows, at, side) => {
    if (isBlank(head) || isBlank(tail)) return 'To split a text, put the cursor inside it.';
    const [row, below] = [rows[at], rows[at + 1]];
    const hasGap = below?.pair === row.pair && isBlank(below[side]) && !below.isConfirmed;
    return replacing('Split a text', at, hasGap ? 2 : 1, [
      withTexts(row, { [side]: head }),
      withTexts(hasGap ? below : emptyRow(row), { [side]: tail }),
    ]);
  };
}

/**
 * Moves a cell by a row. It pushes the cells in its way as far as the first gap in the column; a confirmed row or
 * the document's edge stops them, and a new row opens there. Nobody has looked at the pairs that pushing makes.
 */
export function shift(direction: 1 | -1): Edit {
  return (rows, at, side) => {
    if (isBlank(rows[at][side])) return 'This cell is empty.';
    const run = [rows[at]];
    for (
      let next = at + direction;
      rows[next]?.pair === rows[at].pair && !rows[next].isConfirmed;
      next += direction
    ) {
      run.push(rows[next]);
      if (isBlank(rows[next][side])) break;
    }
    const count = run.length;
    if (!isBlank(run[count - 1][side])) run.push(emptyRow(rows[at]));
    const moved = run.map((row, place) => ({
      ...withTexts(row, { [side]: run[place - 1]?.[side] ?? '' }),
      ...(place > 1 && { doubt: 'pushed here by a shift' }),
    }));
    const label = `Shifted ${counted(run.length - 1, 'cell')} ${direction > 0 ? 'down' : 'up'}`;
    return direction > 0
      ? replacing(label, at, count, moved)
      : replacing(label, at + 1 - count, count, moved.reverse());
  };
}
