import type { SummaryRow } from './results.js';
import type { TableLayout } from './schema.js';

// A summary is a cube. Its dimensions are the method, each parameter, the metric and the part.

export function valueOn(row: SummaryRow, dimension: string): string | number | undefined {
  if (dimension === 'method' || dimension === 'metric') return row[dimension];
  if (dimension === 'part') return row.part || undefined;
  return Object.hasOwn(row.parameters, dimension) ? row.parameters[dimension] : undefined;
}

export function parametersOf(rows: readonly SummaryRow[]): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row.parameters)))];
}

export function valuesOn(rows: readonly SummaryRow[], dimension: string): (string | number)[] {
  return [...new Set(rows.flatMap((row) => valueOn(row, dimension) ?? []))];
}

/** A row that lacks a dimension is kept, as a baseline lacks the parameters of a grid. */
export function selectRows(rows: readonly SummaryRow[], only: TableLayout['only']): SummaryRow[] {
  return rows.filter((row) =>
    Object.entries(only).every(([dimension, wanted]) => {
      const value = valueOn(row, dimension);
      return value === undefined || [wanted].flat().map(String).includes(String(value));
    }),
  );
}

/** The dimensions, other than those `taken`, that tell these rows apart. */
export function freeDimensions(rows: readonly SummaryRow[], taken: readonly string[]): string[] {
  return ['method', ...parametersOf(rows), 'metric', 'part'].filter(
    (dimension) => !taken.includes(dimension) && new Set(rows.map((row) => valueOn(row, dimension))).size > 1,
  );
}

/** A row's place on some dimensions, in words. */
export function nameOn(row: SummaryRow, dimensions: readonly string[]): string {
  return dimensions
    .flatMap((dimension) => {
      const value = valueOn(row, dimension);
      return typeof value === 'number' ? `${dimension} ${value}` : (value ?? []);
    })
    .join(', ');
}
