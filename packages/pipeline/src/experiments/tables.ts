import { significanceMark, type Table, type TableCell } from '@isogloss/report';
import { freeDimensions, nameOn, valuesOn } from './dimensions.js';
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

/** Lays out the selected rows of a summary. Of the methods that compete for a figure, the best is bold. */
export function tableOf(layout: TableLayout, rows: readonly SummaryRow[], results: ExperimentResults): Table {
  const { columns, spread, digits, percent } = layout;
  const free = freeDimensions(rows, columns);
  const down = free.length > 0 || columns.includes('method') ? free : ['method'];
  const namesOn = (dimensions: readonly string[]): string[] => [
    ...new Set(rows.map((row) => nameOn(row, dimensions))),
  ];
  const factor = percent ? 100 : 1;
  const cellOf = (row: SummaryRow | undefined): TableCell | undefined => {
    if (row === undefined) return undefined;
    const { mean, deviation, low, high, gain = 0, p = 1 } = row;
    const rivals = rows.filter(({ metric, part }) => metric === row.metric && part === row.part);
    return {
      value: factor * mean,
      mark: gain > 0 ? significanceMark(p) : '',
      bold: rivals.length > 1 && rivals.every((rival) => rival.mean <= mean),
      ...(spread === 'deviation' && deviation !== undefined && { deviation: factor * deviation }),
      ...(spread === 'interval' &&
        low !== undefined &&
        high !== undefined && { interval: { low: factor * low, high: factor * high } }),
    };
  };
  const headers = namesOn(columns);
  const marks = rows.some(({ p }) => p !== undefined)
    ? `* and + mark gains over ${results.baseline} at p < 0.01 and p < 0.05 (paired t-test, two-sided).`
    : '';
  const failed = results.cells.some(({ error }) => error !== undefined)
    ? 'Methods that failed are left out.'
    : '';
  return {
    title: layout.title ?? results.title,
    headers: [down.join(', '), ...headers],
    rows: namesOn(down).map((label) => {
      const own = rows.filter((row) => nameOn(row, down) === label);
      return {
        label,
        cells: headers.map((header) => cellOf(own.find((row) => nameOn(row, columns) === header))),
      };
    }),
    digits,
    note: [marks, SPREAD_NOTES[spread], failed].filter(Boolean).join(' '),
  };
}
