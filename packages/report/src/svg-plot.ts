import { CHARTS } from './charts.js';
import { escapeHtml } from './escape.js';
import { type SeriesStyle, seriesStyles, svgLegend } from './legend.js';
import type { Plot } from './plot.js';

const [WIDTH, TITLE_HEIGHT, FOOTER_HEIGHT, INDENT] = [760, 36, 24, 12];

/** A whole SVG document: title, legend, chart and signature. */
export async function svgPlot(plot: Plot): Promise<string> {
  const series = seriesStyles([...new Set(plot.points.map((point) => point.series))]);
  const legend = svgLegend(series, WIDTH - 2 * INDENT, plot.kind === 'bar');
  const chart = await drawChart(plot, series);
  const chartTop = TITLE_HEIGHT + legend.height;
  const height = chartTop + chart.height + FOOTER_HEIGHT;
  const [title, signature] = [escapeHtml(plot.title), escapeHtml(plot.signature ?? '')];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`,
    ` role="img" aria-label="${title}" font-family="system-ui, sans-serif" font-size="12" color="#1c2127" fill="#1c2127">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    `<text x="${INDENT}" y="22" font-size="${sizeToFit(plot.title, 15)}" font-weight="600">${title}</text>`,
    `<g transform="translate(${INDENT},${TITLE_HEIGHT})">${legend.markup}</g>`,
    `<g transform="translate(0,${chartTop})">${chart.markup}</g>`,
    `<text x="${INDENT}" y="${height - 8}" font-size="${sizeToFit(plot.signature ?? '', 10)}" fill="#56606b">${signature}</text>`,
    '</svg>\n',
  ].join('');
}

/** A character is about 0.58 of the font's size wide. */
function sizeToFit(text: string, largest: number): string {
  return Math.min(largest, (WIDTH - 2 * INDENT) / (0.58 * text.length)).toFixed(1);
}

async function drawChart(
  plot: Plot,
  series: readonly SeriesStyle[],
): Promise<{ markup: string; height: number }> {
  // These are hundreds of modules, which only a caller who draws should wait for.
  const [library, { parseHTML }] = await Promise.all([import('@observablehq/plot'), import('linkedom')]);
  const options = CHARTS[plot.kind ?? 'line'](library, plot, series);
  const chart = library.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    marginTop: 32,
    marginBottom: 44,
    style: { fontSize: '12px' },
    color: {
      type: 'categorical',
      domain: series.map(({ name }) => name),
      range: series.map(({ colour }) => colour),
    },
    ...options,
  });
  return { markup: chart.outerHTML, height: options.height };
}
