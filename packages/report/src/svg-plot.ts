import { CHARTS } from './charts.js';
import { escapeHtml } from './escape.js';
import { type Styles, stylesOf, svgLegend, svgLines } from './legend.js';
import type { Plot } from './plot.js';
import { wrap } from './wrap.js';

const [WIDTH, INDENT, BASE_SIZE] = [760, 12, 12];
/** How much wider bold letters are. */
const BOLD_STRETCH = 1.15;

interface Block {
  readonly markup: string;
  readonly height: number;
}

/** A whole SVG document: title, legend, chart, note and signature. */
export function svgPlot(plot: Plot): Promise<string> {
  return svgPlotIn(plot, WIDTH);
}

/** Lays it out for a width, with text of the same size at any. */
export async function svgPlotIn(plot: Plot, width: number): Promise<string> {
  const styles = stylesOf(plot);
  const paragraph = (text: string | undefined, size: number, attributes: string, stretch = 1): Block => {
    const lines = text ? wrap(text, ((width - 2 * INDENT) * BASE_SIZE) / (size * stretch)) : [];
    const markup = `<g font-size="${size}" ${attributes}>${svgLines(lines, INDENT, size + 4, size + 4)}</g>`;
    return { markup, height: lines.length * (size + 4) + 8 };
  };
  const legend = svgLegend(styles, width - 2 * INDENT, plot.kind === 'bar');
  const blocks = [
    paragraph(plot.title, 15, 'font-weight="600"', BOLD_STRETCH),
    { ...legend, markup: `<g transform="translate(${INDENT},0)">${legend.markup}</g>` },
    await drawChart(plot, styles, width),
    paragraph(plot.note, 12, 'fill="#56606b"'),
    paragraph(plot.signature, 10, 'fill="#56606b"'),
  ];
  let [body, height] = ['', 0];
  for (const block of blocks) {
    body += `<g transform="translate(0,${height})">${block.markup}</g>`;
    height += block.height;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ` role="img" aria-label="${escapeHtml(plot.title)}" font-family="system-ui, sans-serif" font-size="${BASE_SIZE}" color="#1c2127" fill="#1c2127">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>${body}</svg>\n`,
  ].join('');
}

async function drawChart(plot: Plot, styles: Styles, width: number): Promise<Block> {
  // These are hundreds of modules, which only a caller who draws should wait for.
  const [library, { parseHTML }] = await Promise.all([import('@observablehq/plot'), import('linkedom')]);
  const options = CHARTS[plot.kind ?? 'line'](library, plot, styles, width);
  const chart = library.plot({
    document: parseHTML('<html></html>').document,
    width,
    marginTop: 32,
    marginBottom: 44,
    style: { fontSize: `${BASE_SIZE}px` },
    color: {
      type: 'categorical',
      domain: styles.series.map(({ name }) => name),
      range: styles.series.map(({ colour }) => colour),
    },
    ...options,
  });
  return { markup: chart.outerHTML, height: options.height };
}
