import type { Markish, PlotOptions } from '@observablehq/plot';
import type { SeriesStyle, Styles } from './legend.js';
import type { Plot } from './plot.js';
import { LINE_HEIGHT, widthOf, wrap } from './wrap.js';

type Library = typeof import('@observablehq/plot');
type Layout = PlotOptions & { height: number };
type Chart = (library: Library, plot: Plot, styles: Styles, width: number) => Layout;

const [FRAME_HEIGHT, MARGIN_LEFT, MARGIN_RIGHT, AXIS_HEIGHT] = [336, 52, 24, 44];
const [TICK_SPACING, DOT_SPACING, LONGEST_TURNED_LINE] = [52, 9, 140];
const CENTRED = { labelAnchor: 'center', labelArrow: 'none' } as const;

const line: Chart = (library, plot, styles, width) => {
  const { points, xLabel, scale = 'linear' } = plot;
  const xs = groupsOf(plot);
  const numeric = xs.every((x) => typeof x === 'number');
  const marks = styles.series.flatMap(({ name, dash }, at, { length }) => {
    const own = points.filter((point) => point.series === name);
    if (numeric) own.sort((a, b) => Number(a.x) - Number(b.x));
    // Series that share their places stand a little apart, so that equal values and error bars all show.
    const dx = xs.length < points.length ? offset(at, length, Math.min(4, 20 / length)) : 0;
    return [
      library.ruleX(own, { x: 'x', y1: 'low', y2: 'high', dx, stroke: 'series', strokeOpacity: 0.45 }),
      library.line(own, { x: 'x', y: 'y', dx, stroke: 'series', strokeWidth: 2, strokeDasharray: dash }),
      library.dot(own, { x: 'x', y: 'y', dx, fill: 'series', r: 3 }),
    ];
  });
  const axis = { ...CENTRED, label: xLabel, inset: 16 };
  if (!numeric) {
    const { ticks, height } = namedTicks(xs, width);
    return { ...upright(library, plot, styles, marks, height), x: { ...axis, ...ticks, type: 'point' } };
  }
  const spaced = spacedTicks(xs, scale === 'log' ? Math.log : Number, width);
  // Round numbers read better than some of the data's, but those of a log scale crowd.
  const ticks = scale === 'log' || spaced.length === xs.length ? spaced : undefined;
  return {
    ...upright(library, plot, styles, marks, AXIS_HEIGHT),
    x: { ...axis, type: scale, ticks, tickFormat: ',.4~r' },
  };
};

const bar: Chart = (library, plot, styles, width) => {
  const { ticks, height } = namedTicks(groupsOf(plot), width);
  const marks = [
    library.barY(plot.points, { fx: 'x', x: 'series', y: 'y', fill: 'series' }),
    library.ruleX(plot.points, { fx: 'x', x: 'series', y1: 'low', y2: 'high', strokeOpacity: 0.6 }),
  ];
  return {
    ...upright(library, plot, styles, marks, height),
    fx: { ...ticks, label: plot.xLabel, axis: 'bottom', padding: 0.15 },
    x: { axis: null, domain: styles.series.map(({ name }) => name) },
  };
};

const dot: Chart = (library, plot, { series, levels }, width) => {
  const { points, references = [] } = plot;
  const rows = groupsOf(plot);
  const labelOf = (row: number | string): string[] => wrap(String(row), 0.42 * width);
  const labels = rows.map(labelOf);
  const isShared = rows.length < points.length;
  const rowHeight = Math.max(
    isShared ? DOT_SPACING * series.length : 0,
    ...labels.map(({ length }) => length * LINE_HEIGHT),
  );
  return {
    height: 12 + AXIS_HEIGHT + (rowHeight + 10) * rows.length,
    marginTop: 12,
    marginLeft: 16 + Math.max(0, ...labels.flat().map(widthOf)),
    x: { ...CENTRED, label: plot.yLabel, grid: true, nice: true },
    y: { type: 'point', label: null, domain: rows, tickFormat: (row) => labelOf(row).join('\n') },
    marks: [
      ...series.flatMap(({ name }, at) => {
        const own = points.filter((point) => point.series === name);
        const dy = isShared ? offset(at, series.length, DOT_SPACING) : 0;
        return [
          library.ruleY(own, { y: 'x', x1: 'low', x2: 'high', dy, stroke: 'series', strokeWidth: 2 }),
          library.dot(own, { y: 'x', x: 'y', dy, fill: 'series', r: 4 }),
        ];
      }),
      ...references.map(({ y }, at) => library.ruleX([y], levelStroke(levels[at]))),
    ],
  };
};

export const CHARTS = { line, bar, dot };

/** What lines and bars share: figures run upwards. */
function upright(
  library: Library,
  plot: Plot,
  { levels }: Styles,
  marks: Markish[],
  axisHeight: number,
): Layout {
  const { references = [] } = plot;
  return {
    height: FRAME_HEIGHT + axisHeight,
    marginLeft: MARGIN_LEFT,
    marginRight: MARGIN_RIGHT,
    marginBottom: axisHeight,
    y: { label: plot.yLabel, grid: true, nice: true },
    marks: [...marks, ...references.map(({ y }, at) => library.ruleY([y], levelStroke(levels[at])))],
  };
}

function levelStroke({ colour, dash }: SeriesStyle) {
  return { stroke: colour, strokeDasharray: dash, strokeWidth: 1.5 };
}

function offset(at: number, count: number, step: number): number {
  return step * (at - (count - 1) / 2);
}

function groupsOf({ points }: Plot): (number | string)[] {
  return [...new Set(points.map(({ x }) => x))];
}

/** Names lie flat where their words fit side by side, and are otherwise turned. `height` is what the axis takes. */
function namedTicks(names: readonly (number | string)[], width: number) {
  const band = (width - MARGIN_LEFT - MARGIN_RIGHT - 32) / names.length;
  const isFlat = names.every((name) =>
    String(name)
      .split(' ')
      .every((word) => widthOf(word) <= band),
  );
  const linesOf = (name: number | string): string[] => {
    const lines = wrap(String(name), isFlat ? band : LONGEST_TURNED_LINE);
    return isFlat || lines.length * LINE_HEIGHT <= band ? lines : [String(name)];
  };
  const extents = names
    .map(linesOf)
    .map((lines) => (isFlat ? lines.length * LINE_HEIGHT : Math.max(...lines.map(widthOf))));
  const tickFormat = (name: number | string): string => linesOf(name).join('\n');
  return {
    ticks: { domain: names, tickFormat, tickRotate: isFlat ? 0 : -90 },
    height: AXIS_HEIGHT - LINE_HEIGHT + Math.max(LINE_HEIGHT, ...extents),
  };
}

/** Those of the numbers, from the least, whose labels leave room for each other. */
function spacedTicks(xs: readonly number[], placeOf: (x: number) => number, width: number): number[] {
  const sorted = xs.toSorted((a, b) => a - b);
  const span = placeOf(sorted[sorted.length - 1]) - placeOf(sorted[0]);
  const leastGap = (span * TICK_SPACING) / (width - MARGIN_LEFT - MARGIN_RIGHT);
  const ticks: number[] = [];
  for (const x of sorted)
    if (ticks.length === 0 || placeOf(x) - placeOf(ticks[ticks.length - 1]) >= leastGap) ticks.push(x);
  return ticks;
}
