import { escapeHtml } from './escape.js';

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#555555', '#b8a900'];
const DASHES = ['none', '7 4', '2 4'];
const [ROW_HEIGHT, SWATCH_WIDTH] = [18, 34];

/** An estimate, since nothing measures text outside a browser. */
export const CHARACTER_WIDTH = 6.8;

export interface SeriesStyle {
  readonly name: string;
  readonly colour: string;
  readonly dash: string;
}

/** Once the colours run out they repeat, with another dash. */
export function seriesStyles(series: readonly string[]): SeriesStyle[] {
  return series.map((name, at) => ({
    name,
    colour: COLOURS[at % COLOURS.length],
    dash: DASHES[Math.floor(at / COLOURS.length) % DASHES.length],
  }));
}

/** Observable Plot's own legends are HTML, which an SVG file cannot hold. */
export function svgLegend(
  series: readonly SeriesStyle[],
  width: number,
  filled: boolean,
): { markup: string; height: number } {
  if (series.every(({ name }) => name === '')) return { markup: '', height: 0 };
  const entryWidth =
    SWATCH_WIDTH + 16 + CHARACTER_WIDTH * Math.max(0, ...series.map(({ name }) => name.length));
  const rows = Math.ceil(series.length / Math.max(1, Math.floor(width / entryWidth)));
  const columns = Math.ceil(series.length / rows);
  const entries = series.map(({ name, colour, dash }, at) => {
    const [x, y] = [Math.round((at % columns) * entryWidth), Math.floor(at / columns) * ROW_HEIGHT + 8];
    const stroke = filled ? 'stroke-width="10"' : `stroke-width="2.5" stroke-dasharray="${dash}"`;
    const swatch = `<path d="M${x},${y}h${SWATCH_WIDTH - 8}" stroke="${colour}" ${stroke}/>`;
    return `${swatch}<text x="${x + SWATCH_WIDTH}" y="${y + 4}">${escapeHtml(name)}</text>`;
  });
  return { markup: entries.join(''), height: rows * ROW_HEIGHT };
}
