import type { Markish, PlotOptions } from '@observablehq/plot';
import { CHARACTER_WIDTH, type SeriesStyle } from './legend.js';
import type { Plot } from './plot.js';

type Library = typeof import('@observablehq/plot');
type Chart = (
  library: Library,
  plot: Plot,
  series: readonly SeriesStyle[],
) => PlotOptions & { height: number };

const [HEIGHT, ROW_HEIGHT, WIDEST_MARGIN, MOST_TICKS] = [380, 24, 300, 12];
const REFERENCE = { strokeDasharray: '6 4', strokeWidth: 1.5 };
const CENTRED = { labelAnchor: 'center', labelArrow: 'none' } as const;

const line: Chart = (library, plot, series) => {
  const { points, xLabel, scale = 'linear' } = plot;
  const xs = groupsOf(plot);
  const numeric = xs.every((x) => typeof x === 'number');
  const axis = { ...CENTRED, label: xLabel, inset: 12 };
  const ticks = numeric && standApart(xs.map(scale === 'log' ? Math.log : Number)) ? xs : undefined;
  const marks = series.flatMap(({ name, dash }) => {
    const own = points.filter((point) => point.series === name);
    if (numeric) own.sort((a, b) => Number(a.x) - Number(b.x));
    return [
      library.ruleX(own, { x: 'x', y1: 'low', y2: 'high', stroke: 'series', strokeOpacity: 0.45 }),
      library.line(own, { x: 'x', y: 'y', stroke: 'series', strokeWidth: 2, strokeDasharray: dash }),
      library.dot(own, { x: 'x', y: 'y', fill: 'series', r: 3 }),
    ];
  });
  return {
    ...upright(library, plot, marks),
    x: numeric
      ? { ...axis, type: scale, ticks, tickFormat: ',.4~r' }
      : { ...axis, type: 'point', domain: xs },
  };
};

const bar: Chart = (library, plot, series) => ({
  ...upright(library, plot, [
    library.barY(plot.points, { fx: 'x', x: 'series', y: 'y', fill: 'series' }),
    library.ruleX(plot.points, { fx: 'x', x: 'series', y1: 'low', y2: 'high', strokeOpacity: 0.6 }),
  ]),
  fx: { label: plot.xLabel, domain: groupsOf(plot), axis: 'bottom', padding: 0.15, tickFormat: String },
  x: { axis: null, domain: series.map(({ name }) => name) },
});

const dot: Chart = (library, plot) => {
  const { points, references = [] } = plot;
  const rows = groupsOf(plot);
  return {
    height: 70 + ROW_HEIGHT * rows.length,
    marginLeft: marginFor(rows),
    x: { ...CENTRED, label: plot.yLabel, grid: true, nice: true },
    y: { type: 'point', label: null, domain: rows, tickFormat: String },
    marks: [
      library.ruleY(points, { y: 'x', x1: 'low', x2: 'high', stroke: 'series', strokeWidth: 2 }),
      library.dot(points, { y: 'x', x: 'y', fill: 'series', r: 4 }),
      library.ruleX(references, { x: 'y', ...REFERENCE }),
      library.text(references, { x: 'y', text: 'label', frameAnchor: 'top', dy: -14 }),
    ],
  };
};

export const CHARTS = { line, bar, dot };

/** What lines and bars share: figures run upwards, and references are named in the right margin. */
function upright(library: Library, plot: Plot, marks: Markish[]): ReturnType<Chart> {
  const { references = [] } = plot;
  const fx = plot.kind === 'bar' ? () => groupsOf(plot).at(-1) : undefined;
  return {
    height: HEIGHT,
    marginLeft: 52,
    marginRight: marginFor(references.map(({ label }) => label)),
    y: { label: plot.yLabel, grid: true, nice: true },
    marks: [
      ...marks,
      library.ruleY(references, { y: 'y', ...REFERENCE }),
      library.text(references, {
        y: 'y',
        fx,
        text: 'label',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 6,
      }),
    ],
  };
}

function groupsOf({ points }: Plot): (number | string)[] {
  return [...new Set(points.map(({ x }) => x))];
}

/** Whether a label at each of these places would leave room for its neighbours. */
function standApart(places: readonly number[]): boolean {
  const sorted = places.toSorted((a, b) => a - b);
  const leastGap = (sorted[sorted.length - 1] - sorted[0]) / MOST_TICKS;
  return sorted.every((place, at) => at === 0 || place - sorted[at - 1] >= leastGap);
}

function marginFor(labels: readonly (number | string)[]): number {
  const longest = Math.max(0, ...labels.map((label) => String(label).length));
  return Math.min(WIDEST_MARGIN, 28 + CHARACTER_WIDTH * longest);
}
