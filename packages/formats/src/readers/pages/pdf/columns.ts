import type { Line } from './lines.js';

/** A column has at least this many full lines, each this many ems wide. Narrower or shorter ones are a table's. */
const LEAST_LINES = 5;
const LEAST_WIDTH = 10;
const MOST_COLUMNS = 6;

/**
 * Most programs draw one column after another, but some go across the page or start on the right. Lines that span the
 * columns cut the page into bands, and each band is read column by column.
 */
export function inReadingOrder(lines: readonly Line[], columns = MOST_COLUMNS): readonly Line[] {
  const gutter = columns > 1 ? gutterOf(lines) : undefined;
  if (gutter === undefined) return lines;
  const spans = ({ left, right }: Line): boolean => left < gutter && right > gutter;
  // Spanning lines get the odd numbers, and the bands between them the even ones.
  const bandOf = new Map<Line, number>();
  let count = 0;
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline))
    bandOf.set(line, spans(line) ? 2 * count++ + 1 : 2 * count);
  const bands = Array.from({ length: 2 * count + 1 }, (): Line[] => []);
  for (const line of lines) bands[bandOf.get(line) ?? 0].push(line);
  return bands.flatMap((band) => [
    ...band.filter(({ left }) => left < gutter),
    ...inReadingOrder(
      band.filter(({ left }) => left >= gutter),
      columns - 1,
    ),
  ]);
}

/** Where the second column starts, if two columns of running text, equally wide, stand side by side. */
function gutterOf(lines: readonly Line[]): number | undefined {
  const byStart = new Map<number, Line[]>();
  for (const line of lines) {
    const column = byStart.get(Math.round(line.left)) ?? [];
    if (column.push(line) === 1) byStart.set(Math.round(line.left), column);
  }
  const columns = [...byStart.values()].flatMap(runningTextOf).sort((a, b) => a.left - b.left);
  const [first] = columns;
  const second = columns.find(
    ({ left, width, top, bottom }) =>
      left > first.left + first.width &&
      Math.abs(width - first.width) < 0.1 * width &&
      Math.min(bottom, first.bottom) > Math.max(top, first.top),
  );
  return second && second.left - 2;
}

/** The extent of lines that start together, if half of them are about equally long. */
function runningTextOf(
  lines: readonly Line[],
): { left: number; width: number; top: number; bottom: number }[] {
  const widths = lines.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const width = widths[Math.floor(0.6 * widths.length)];
  const full = lines
    .filter(({ left, right }) => Math.abs(right - left - width) < 0.12 * width)
    .sort((a, b) => a.baseline - b.baseline);
  if (full.length < Math.max(LEAST_LINES, lines.length / 2) || width < LEAST_WIDTH * full[0].size) return [];
  return [{ left: full[0].left, width, top: full[0].baseline, bottom: full[full.length - 1].baseline }];
}
