import { type ResultTable, significanceMark, type TableCell } from '@isogloss/report';
import { freeDimensions, nameOn, valueOn, valuesOn } from './dimensions.js';
import type { ExperimentResults, SummaryRow } from './results.js';
import type { TableLayout } from './schema.js';

const SPREAD_NOTES = {
  none: '',
  deviation: '± is the standard deviation over folds and seeds.',
  interval: 'Brackets hold 95% bootstrap intervals.',
};

export function defaultTables({ title, summary }: ExperimentResults): TableLayout[] {
  const parts = valuesOn(summary, 'part');
  return (parts.length > 0 ? parts : ['']).map((part, index) => ({
    name: index === 0 ? 'table' : `table-${index + 1}`,
    title: parts.length > 1 ? `${title} (${part})` : title,
    columns: ['metric'],
    only: { part },
    spread: 'interval',
    digits: 3,
    percent: false,
  }));
}

/** Lays out the selected rows of a summary. Of the methods that stand side by side, the best is bold. */
export function tableOf(
  layout: TableLayout,
  rows: readonly SummaryRow[],
  results: ExperimentResults,
): ResultTable {
  const { columns, spread, digits } = layout;
  const methodsAcross = columns.includes('method');
  const free = freeDimensions(rows, columns);
  const down = free.length > 0 || methodsAcross ? free : ['method'];
  const labels = [...new Set(rows.map((row) => nameOn(row, down)))];
  const heads = headsOf(rows, columns);
  const grid = labels.map((label) => {
    const own = rows.filter((row) => nameOn(row, down) === label);
    return heads.map((head) => own.find((row) => fitsUnder(head, row, columns)));
  });
  const cellsOf = (line: readonly (SummaryRow | undefined)[]): (TableCell | undefined)[] =>
    line.map(
      (row, column) => row && cellOf(row, methodsAcross ? line : grid.map((other) => other[column]), layout),
    );
  const notes = [
    rows.some(({ p }) => p !== undefined) &&
      `* and + mark gains over ${results.baseline} at p < 0.01 and p < 0.05 (paired t-test, two-sided).`,
    SPREAD_NOTES[spread],
    results.cells.some(({ error }) => error !== undefined) && 'Methods that failed are left out.',
  ];
  return {
    title: layout.title ?? results.title,
    headers: [down.join(', '), ...heads.map((head) => nameOn(head, columns))],
    rows: labels.map((label, at) => ({ label, cells: cellsOf(grid[at]) })),
    digits,
    note: notes.filter(Boolean).join(' '),
  };
}

/** A row for each column to take its name from. One that fits under another column needs none of its own. */
function headsOf(rows: readonly SummaryRow[], columns: readonly string[]): SummaryRow[] {
  const distinct = [...new Map(rows.map((row) => [nameOn(row, columns), row])).values()];
  return distinct.filter((row) => !distinct.some((head) => head !== row && fitsUnder(head, row, columns)));
}

/** A method that lacks a parameter, as a baseline does, fits under every value of it. */
function fitsUnder(head: SummaryRow, row: SummaryRow, columns: readonly string[]): boolean {
  return columns.every((dimension) =>
    [undefined, valueOn(head, dimension)].includes(valueOn(row, dimension)),
  );
}

function cellOf(
  { metric, part, mean, deviation, low, high, gain = 0, p = 1 }: SummaryRow,
  beside: readonly (SummaryRow | undefined)[],
  { spread, percent }: TableLayout,
): TableCell {
  const rivals = beside.flatMap((rival) =>
    rival?.metric === metric && rival.part === part ? rival.mean : [],
  );
  const factor = percent ? 100 : 1;
  const hasInterval = spread === 'interval' && low !== undefined && high !== undefined;
  return {
    value: factor * mean,
    mark: gain > 0 ? significanceMark(p) : '',
    bold: rivals.length > 1 && mean === Math.max(...rivals),
    deviation: spread === 'deviation' && deviation !== undefined ? factor * deviation : undefined,
    interval: hasInterval ? { low: factor * low, high: factor * high } : undefined,
  };
}
