import type { Line } from './lines.js';

export interface PageLines {
  readonly lines: readonly Line[];
  readonly top: number;
  readonly bottom: number;
}

/** The lines that are nearest to an edge of a page. */
interface EdgeRow {
  readonly lines: readonly Line[];
  /** The start of each, with every number as `#`. */
  readonly patterns: ReadonlySet<string>;
}

/** The share of a page's height, at either edge, in which heads and feet are looked for. */
const MARGIN = 0.2;
const MOST_ROWS = 3;
/** A head may go on with the name of a section. */
const PATTERN_LENGTH = 20;
const NUMBER = /\p{Nd}+|(?<![\p{L}'’])[ivxl]+(?![\p{L}'’])/gu;
/** `7`, `- 7 -`, `7 / 20`, `Page 7 of 20` */
const PAGE_NUMBER = /^(?:[^\p{L}#]*#[^\p{L}#]*|(?:\p{L}+\.? )?# ?(?:\/|\p{L}{1,4}) ?#)$/u;

/**
 * Takes out running heads, feet and page numbers. They are the outermost rows of their pages, at a
 * height where most such rows repeat from page to page. A head that names its section is known by the others.
 */
export function withoutFurniture(pages: readonly PageLines[], bodySize: number): Line[][] {
  const furniture = new Set<Line>();
  for (const edge of ['top', 'bottom'] as const) {
    for (let depth = 0; depth < MOST_ROWS; depth++) {
      for (const rows of rowsByHeight(pages, edge, furniture))
        for (const line of furnitureAmong(rows, pages.length, bodySize)) furniture.add(line);
    }
  }
  return pages.map(({ lines }) => lines.filter((line) => !furniture.has(line)));
}

function rowsByHeight(
  pages: readonly PageLines[],
  edge: 'top' | 'bottom',
  taken: ReadonlySet<Line>,
): Iterable<EdgeRow[]> {
  const byHeight = new Map<number, EdgeRow[]>();
  for (const page of pages) {
    const depthOf = ({ baseline }: Line): number => Math.abs(baseline - page[edge]);
    const inward = page.lines.filter((line) => !taken.has(line)).sort((a, b) => depthOf(a) - depthOf(b));
    if (inward.length === 0 || depthOf(inward[0]) > MARGIN * (page.bottom - page.top)) continue;
    const [depth, { size }] = [depthOf(inward[0]), inward[0]];
    const lines = inward.filter((line) => depthOf(line) - depth < size / 2);
    const patterns = new Set(lines.map(({ text }) => text.replace(NUMBER, '#').slice(0, PATTERN_LENGTH)));
    const height = Math.round(depth);
    const rows = byHeight.get(height) ?? byHeight.get(height - 1) ?? byHeight.get(height + 1) ?? [];
    if (rows.push({ lines, patterns }) === 1) byHeight.set(height, rows);
  }
  return byHeight.values();
}

function furnitureAmong(rows: readonly EdgeRow[], pages: number, bodySize: number): Line[] {
  const counts = new Map<string, number>();
  for (const pattern of rows.flatMap(({ patterns }) => [...patterns]))
    counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  const countOf = ({ patterns }: EdgeRow): number =>
    [...patterns].reduce((most, each) => Math.max(most, counts.get(each) ?? 0), 0);
  // "Chapter 2" repeats "Chapter 1" too, but in large type and on few pages.
  const small = rows.filter(
    (row) => row.lines.every(({ size }) => size < 1.25 * bodySize) || countOf(row) > Math.max(2, 0.8 * pages),
  );
  const repeated = small.filter((row) => countOf(row) > 1 || PAGE_NUMBER.test([...row.patterns].join(' ')));
  return repeated.length > rows.length / 2 ? small.flatMap(({ lines }) => lines) : [];
}
