import type { Line } from './lines.js';

/** "Table 1.6: …", in any language. */
const CAPTION = /^\p{L}+\.? ?\d+(?:\.\d+)* ?[:：]/u;
/** The widest step between baselines inside a table or a caption, and from a table to its caption. */
const [ROW_STEP, CAPTION_STEP] = [1.7, 4];

/**
 * A typesetter puts a table with a caption below it wherever it fits, so it cuts the text at another place in each
 * language. Such tables are set apart, each with its caption.
 */
export function splitFloats(lines: readonly Line[]): { body: Line[]; floats: Line[][] } {
  const body: Line[] = [];
  const floats: Line[][] = [];
  let open: Line[] | undefined;
  for (const [index, line] of lines.entries()) {
    const step = (line.baseline - lines[index - 1]?.baseline) / line.size;
    if (!(step > 0 && step < ROW_STEP)) open = undefined;
    const table = CAPTION.test(line.text) ? tableAbove(line, body) : 0;
    if (table > 0) {
      open = body.splice(-table);
      floats.push(open);
    }
    (open ?? body).push(line);
  }
  return { body, floats };
}

/** How many of the last lines are a table: close together, and with cells side by side in two rows or more. */
function tableAbove(caption: Line, lines: readonly Line[]): number {
  let [start, reach] = [lines.length, caption.baseline - CAPTION_STEP * caption.size];
  const isNear = (line?: Line): boolean =>
    line !== undefined && line.baseline > reach && line.baseline < caption.baseline;
  while (isNear(lines[start - 1])) {
    const { baseline, size } = lines[--start];
    reach = Math.min(
      start === lines.length - 1 ? Number.POSITIVE_INFINITY : reach,
      baseline - ROW_STEP * size,
    );
  }
  const heights = lines.slice(start).map(({ baseline }) => Math.round(baseline));
  return heights.length - new Set(heights).size >= 2 ? heights.length : 0;
}
