import { escapeHtml } from './escape.js';
import type { Plot } from './plot.js';
import { LINE_HEIGHT, widthOf, wrap } from './wrap.js';

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#555555', '#b8a900'];
const DASHES = ['none', '9 3', '2 3'];
const LEVEL_DASHES = ['6 4', '2 4', '12 3 2 3'];
const [ROW_GAP, SWATCH_WIDTH, COLUMN_GAP] = [4, 34, 16];

export interface SeriesStyle {
  readonly name: string;
  readonly colour: string;
  readonly dash: string;
}

export interface Styles {
  readonly series: readonly SeriesStyle[];
  /** One for each of the plot's references. They are named in the legend, where no two names can collide. */
  readonly levels: readonly SeriesStyle[];
}

/** More series than the palette holds get evenly spaced hues, light and dark in turn, and dashes too. */
export function stylesOf({ points, references = [] }: Plot): Styles {
  const names = [...new Set(points.map((point) => point.series))];
  const count = names.length + references.length;
  const isMany = count > COLOURS.length;
  const colourAt = (at: number): string =>
    isMany ? `hsl(${((360 * at) / count).toFixed(1)}, 75%, ${at % 2 === 0 ? 30 : 52}%)` : COLOURS[at];
  return {
    series: names.map((name, at) => ({
      name,
      colour: colourAt(at),
      dash: DASHES[isMany ? at % DASHES.length : 0],
    })),
    levels: references.map(({ label }, at) => ({
      name: label,
      colour: at === 0 ? '#000000' : colourAt(names.length + at),
      dash: LEVEL_DASHES[at % LEVEL_DASHES.length],
    })),
  };
}

/** Observable Plot's own legends are HTML, which an SVG file cannot hold. */
export function svgLegend(
  { series, levels }: Styles,
  width: number,
  filled: boolean,
): { markup: string; height: number } {
  const named = [...series, ...levels].filter(({ name }) => name !== '');
  const textWidth = Math.min(width - SWATCH_WIDTH, Math.max(0, ...named.map(({ name }) => widthOf(name))));
  const entryWidth = SWATCH_WIDTH + textWidth + COLUMN_GAP;
  const columns = Math.max(1, Math.floor(width / entryWidth));
  let [markup, height] = ['', 0];
  for (const [at, style] of named.entries()) {
    // Only a legend of one column has names of several lines.
    const lines = wrap(style.name, textWidth);
    if (at % columns === 0) height += lines.length * LINE_HEIGHT + ROW_GAP;
    const [x, y] = [Math.round((at % columns) * entryWidth), height - lines.length * LINE_HEIGHT + ROW_GAP];
    const isBlock = filled && series.includes(style);
    const stroke = isBlock ? 'stroke-width="10"' : `stroke-width="2.5" stroke-dasharray="${style.dash}"`;
    markup += `<path d="M${x},${y}h${SWATCH_WIDTH - 8}" stroke="${style.colour}" ${stroke}/>`;
    markup += svgLines(lines, x + SWATCH_WIDTH, y + 4, LINE_HEIGHT);
  }
  return { markup, height };
}

export function svgLines(lines: readonly string[], x: number, y: number, step: number): string {
  return lines.map((line, at) => `<text x="${x}" y="${y + at * step}">${escapeHtml(line)}</text>`).join('');
}
