import type { PlotOptions } from '@observablehq/plot';
import { escapeHtml } from './escape.js';
import { seriesStyles, svgLegend } from './legend.js';

export interface PlotPoint {
  readonly series: string;
  readonly x: number | string;
  readonly y: number;
  /** The ends of its error bar. */
  readonly low?: number;
  readonly high?: number;
}

export interface Plot {
  readonly title: string;
  /** Lines unless given. Bars stand in a group for each x. */
  readonly kind?: 'line' | 'bar';
  readonly xLabel: string;
  readonly yLabel: string;
  /** For lines over positive numbers. */
  readonly scale?: 'linear' | 'log';
  readonly points: readonly PlotPoint[];
  /** Levels that do not depend on x, such as a baseline's. Each is drawn as a dashed rule. */
  readonly references?: readonly { readonly label: string; readonly y: number }[];
  readonly signature?: string;
}

type Library = typeof import('@observablehq/plot');

const [WIDTH, CHART_HEIGHT, TITLE_HEIGHT, FOOTER_HEIGHT, INDENT] = [760, 380, 36, 24, 12];
const MOST_TICKS = 12;

/** A whole SVG document: title, legend, chart and signature. */
export async function svgPlot(plot: Plot): Promise<string> {
  const series = [...new Set(plot.points.map((point) => point.series))];
  const legend = svgLegend(series, WIDTH - 2 * INDENT, plot.kind === 'bar');
  const chartTop = TITLE_HEIGHT + legend.height + 6;
  const height = chartTop + CHART_HEIGHT + FOOTER_HEIGHT;
  const [title, signature] = [escapeHtml(plot.title), escapeHtml(plot.signature ?? '')];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`,
    ` role="img" aria-label="${title}" font-family="system-ui, sans-serif" font-size="12" color="#1c2127" fill="#1c2127">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    `<text x="${INDENT}" y="22" font-size="${sizeToFit(plot.title, 15)}" font-weight="600">${title}</text>`,
    `<g transform="translate(${INDENT},${TITLE_HEIGHT})">${legend.markup}</g>`,
    `<g transform="translate(0,${chartTop})">${await drawChart(plot, series)}</g>`,
    `<text x="${INDENT}" y="${height - 8}" font-size="${sizeToFit(plot.signature ?? '', 10)}" fill="#56606b">${signature}</text>`,
    '</svg>\n',
  ].join('');
}

/** A character is about 0.58 of the font's size wide. */
function sizeToFit(text: string, largest: number): string {
  return Math.min(largest, (WIDTH - 2 * INDENT) / (0.58 * text.length)).toFixed(1);
}

async function drawChart(plot: Plot, series: readonly string[]): Promise<string> {
  // Together these take most of a second to load, which only a caller who draws should wait for.
  const [library, { parseHTML }] = await Promise.all([import('@observablehq/plot'), import('linkedom')]);
  const references = plot.references ?? [];
  const { marks = [], ...scales } = (plot.kind === 'bar' ? bars : lines)(library, plot, series);
  const chart = library.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    height: CHART_HEIGHT,
    marginTop: 26,
    marginLeft: 52,
    marginRight: Math.min(WIDTH / 3, 24 + 7 * Math.max(0, ...references.map(({ label }) => label.length))),
    marginBottom: 44,
    style: { fontSize: '12px' },
    y: { label: plot.yLabel, grid: true, nice: true },
    color: { type: 'categorical', domain: series, range: seriesStyles(series).map(({ colour }) => colour) },
    ...scales,
    marks: [
      ...marks,
      library.ruleY(references, { y: 'y', strokeDasharray: '6 4', strokeWidth: 1.5 }),
      library.text(references, {
        y: 'y',
        text: 'label',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 6,
        fx: plot.kind === 'bar' ? () => groupsOf(plot.points).at(-1) : undefined,
      }),
    ],
  });
  return chart.outerHTML;
}

function lines(library: Library, { points, xLabel, scale }: Plot, series: readonly string[]): PlotOptions {
  const xs = groupsOf(points);
  const numeric = xs.every((x) => typeof x === 'number');
  const axis = { label: xLabel, labelAnchor: 'center', labelArrow: 'none', inset: 12 } as const;
  const ticks = xs.length <= MOST_TICKS && scale === 'log' ? xs : undefined;
  return {
    x: numeric
      ? { ...axis, type: scale ?? 'linear', ticks, tickFormat: ',.4~r' }
      : { ...axis, type: 'point', domain: xs },
    marks: seriesStyles(series).flatMap(({ name, dash }) => {
      const own = points.filter((point) => point.series === name);
      if (numeric) own.sort((a, b) => Number(a.x) - Number(b.x));
      return [
        library.ruleX(own, { x: 'x', y1: 'low', y2: 'high', stroke: 'series', strokeOpacity: 0.45 }),
        library.line(own, { x: 'x', y: 'y', stroke: 'series', strokeWidth: 2, strokeDasharray: dash }),
        library.dot(own, { x: 'x', y: 'y', fill: 'series', r: 3 }),
      ];
    }),
  };
}

function bars(library: Library, { points, xLabel }: Plot, series: readonly string[]): PlotOptions {
  return {
    fx: { label: xLabel, domain: groupsOf(points), axis: 'bottom', padding: 0.15, tickFormat: String },
    x: { axis: null, domain: series },
    marks: [
      library.barY(points, { fx: 'x', x: 'series', y: 'y', fill: 'series' }),
      library.ruleX(points, { fx: 'x', x: 'series', y1: 'low', y2: 'high', strokeOpacity: 0.6 }),
    ],
  };
}

function groupsOf(points: readonly PlotPoint[]): (number | string)[] {
  return [...new Set(points.map(({ x }) => x))];
}
