import type { Plot, PlotPoint } from '@isogloss/report';
import { freeDimensions, nameOn, parametersOf, valueOn, valuesOn } from './dimensions.js';
import { fullName } from './grid.js';
import type { ExperimentResults, SummaryRow } from './results.js';
import type { PlotLayout } from './schema.js';

const ERROR_BARS = {
  none: undefined,
  deviation: 'Error bars are one standard deviation over folds and seeds, either way.',
  interval: 'Error bars are 95% bootstrap intervals.',
};

/** The first metric: over each parameter that is a number, or else by method. */
export function defaultPlots({ summary }: ExperimentResults): PlotLayout[] {
  const only = { metric: summary[0].metric, part: summary[0].part };
  const common = { only, scale: 'linear', spread: 'interval' } as const;
  const numeric = parametersOf(summary).filter((name) =>
    valuesOn(summary, name).every((value) => typeof value === 'number'),
  );
  if (numeric.length === 0) return [{ ...common, name: 'plot', kind: 'dot', x: 'method' }];
  return numeric.map((x) => ({ ...common, name: `plot-${x}`, kind: 'line', x }));
}

/** Draws the selected rows of a summary. Those that have no x, such as a baseline's, become levels. */
export function plotOf(
  layout: PlotLayout,
  selected: readonly SummaryRow[],
  results: ExperimentResults,
): Plot {
  const { x, kind, scale, spread } = layout;
  const isMetric = valuesOn(results.summary, 'metric').includes(x);
  const rows = selected.filter(({ metric }) => metric !== x);
  const xOf = (row: SummaryRow): string | number | undefined =>
    isMetric ? measuredWith(row, x, results.summary) : x === 'method' ? fullName(row) : valueOn(row, x);
  const placed = rows.filter((row) => xOf(row) !== undefined);
  // A method's name holds its parameters. Over a metric, each setting and part is a point of the method's series.
  const along = isMetric
    ? ['part', ...parametersOf(rows)]
    : x === 'method'
      ? [x, ...parametersOf(rows)]
      : [x];
  const free = freeDimensions(placed, along);
  const series = free.length > 0 || x === 'method' ? free : ['method'];
  const hasBars = placed.some((row) => errorBar(row, spread).low !== undefined);
  return {
    note: hasBars ? ERROR_BARS[spread] : undefined,
    title: layout.title ?? results.title,
    kind,
    scale,
    xLabel: layout.xLabel ?? x,
    yLabel: valuesOn(rows, 'metric').join(', '),
    points: placed.map((row) => ({
      series: nameOn(row, series),
      x: xOf(row) ?? '',
      y: row.mean,
      ...errorBar(row, spread),
    })),
    references: rows
      .filter((row) => !placed.includes(row))
      .map((row) => ({ label: nameOn(row, ['method', ...freeDimensions(rows, ['method'])]), y: row.mean })),
  };
}

/** Another metric of the same method: on the same part where it has one. */
function measuredWith(row: SummaryRow, metric: string, summary: readonly SummaryRow[]): number | undefined {
  const own = summary.filter((other) => other.metric === metric && fullName(other) === fullName(row));
  return (own.find(({ part }) => part === row.part) ?? own.at(0))?.mean;
}

function errorBar(
  { mean, deviation, low, high }: SummaryRow,
  spread: PlotLayout['spread'],
): Partial<PlotPoint> {
  if (spread === 'interval') return { low, high };
  return spread === 'deviation' && deviation !== undefined
    ? { low: mean - deviation, high: mean + deviation }
    : {};
}
