import { type ResultTable, significanceMark, type TableCell } from '@isogloss/report';
import { freeDimensions, nameOn, valueOn, valuesOn } from './dimensions.js';
import type { ExperimentResults, SummaryRow } from './results.js';
import type { TableLayout } from './schema.js';

/** The higher, the better the value is for that metric. */
export type Merit = (metric: string, value: number) => number;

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
  merit: Merit,
): ResultTable {
  const { columns, digits } = layout;
  const methodsAcross = columns.includes('method');
  const free = freeDimensions(rows, columns);
  const down =
    free.length > 0 ? free : ['method', 'metric'].filter((name) => !columns.includes(name)).slice(0, 1);
  const [labels, heads] = [headsOf(rows, down), headsOf(rows, columns)];
  const grid = labels.map((label) => {
    const own = rows.filter((row) => fitsUnder(label, row, down));
    return heads.map((head) => own.find((row) => fitsUnder(head, row, columns)));
  });
  const cells = grid.map((line) =>
    line.map(
      (row, column) =>
        row && cellOf(row, methodsAcross ? line : grid.map((other) => other[column]), layout, merit),
    ),
  );
  return {
    title: layout.title ?? results.title,
    headers: [down.join(', '), ...heads.map((head) => nameOn(head, columns))],
    rows: labels.map((label, at) => ({ label: nameOn(label, down), cells: cells[at] })),
    digits,
    note: captionOf(cells.flat(), methodsAcross ? 'row' : 'column', results),
  };
}

/** Explains what the cells show, and nothing else. */
function captionOf(
  cells: readonly (TableCell | undefined)[],
  among: string,
  results: ExperimentResults,
): string {
  const has = (key: keyof TableCell): boolean => cells.some((cell) => cell?.[key] || cell?.[key] === 0);
  return [
    has('bold') && `Bold is the best of the methods in its ${among}.`,
    has('mark') &&
      `* and + mark gains over ${results.baseline} at p < 0.01 and p < 0.05 (paired t-test, two-sided).`,
    has('deviation') && '± is the standard deviation over folds and seeds.',
    has('interval') && 'Brackets hold 95% bootstrap intervals.',
    results.cells.some(({ error }) => error !== undefined) && 'Methods that failed are left out.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A summary row for each column, or row, to take its name from. One that fits under another needs none of its own. */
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
  merit: Merit,
): TableCell {
  const rivals = beside.flatMap((rival) =>
    rival?.metric === metric && rival.part === part ? merit(metric, rival.mean) : [],
  );
  const own = merit(metric, mean);
  const factor = percent ? 100 : 1;
  const hasInterval = spread === 'interval' && low !== undefined && high !== undefined;
  return {
    value: factor * mean,
    mark: own > merit(metric, mean - gain) ? significanceMark(p) : '',
    bold: own === Math.max(...rivals) && own > Math.min(...rivals),
    deviation: spread === 'deviation' && deviation !== undefined ? factor * deviation : undefined,
    interval: hasInterval ? { low: factor * low, high: factor * high } : undefined,
  };
}
