import { bothSides, type Mark, type MarkedText, type Sides } from '@isogloss/core';
import { escaped, serialized, tag } from './xml.js';

/** TMX's type for each kind, and the HTML element that stands as its code. */
const CODES: Readonly<Record<Mark['kind'], readonly [type: string, element: string]>> = {
  bold: ['bold', 'b'],
  italic: ['italic', 'i'],
  underline: ['ulined', 'u'],
  code: ['x-code', 'code'],
  link: ['link', 'a'],
};

/**
 * The cells `source.markup` and `target.markup` of a pair: its texts with their marks as paired codes, properly
 * nested. A text without marks has none.
 */
export function inlineMarkup(pair: Sides<MarkedText>): Sides<string | undefined> {
  const numbers = numberMarks(pair);
  return bothSides((side) => (pair[side].marks.length === 0 ? undefined : markupOf(pair[side], numbers)));
}

/** A target's mark gets the number of the source's link to the same address, or else of the next mark of its kind. */
function numberMarks({ source, target }: Sides<MarkedText>): Map<Mark, number> {
  const numbers = new Map(source.marks.map((mark, at) => [mark, at + 1]));
  const free = new Set(source.marks);
  for (const needsAddress of [true, false]) {
    for (const mark of target.marks.filter((each) => !numbers.has(each))) {
      const mate = [...free].find(
        ({ kind, address }) => kind === mark.kind && (!needsAddress || address === mark.address),
      );
      if (mate !== undefined) free.delete(mate);
      if (mate !== undefined || !needsAddress)
        numbers.set(mark, (mate && numbers.get(mate)) ?? numbers.size + 1);
    }
  }
  return numbers;
}

function markupOf({ text, marks }: MarkedText, numbers: ReadonlyMap<Mark, number>): string {
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  const open: { mark: Mark; i: string }[] = [];
  let [markup, pairs] = ['', 0];
  for (const [at, edge] of edges.entries()) {
    // A mark that ends inside another closes it too, and the other goes on as a further pair.
    const firstEnded = open.findIndex(({ mark }) => mark.end <= edge);
    const closed = firstEnded < 0 ? [] : open.splice(firstEnded).reverse();
    for (const { mark, i } of closed) markup += serialized(tag('ept', { i }, `</${CODES[mark.kind][1]}>`));
    const starting = [...closed.map(({ mark }) => mark), ...marks.filter(({ start }) => start === edge)];
    for (const mark of starting.filter(({ end }) => end > edge).sort((a, b) => b.end - a.end)) {
      const [type, element] = CODES[mark.kind];
      const i = String(++pairs);
      const x = mark.start === edge ? String(numbers.get(mark)) : undefined;
      const address = mark.address ? ` href="${escaped(mark.address)}"` : '';
      markup += serialized(tag('bpt', { i, x, type }, `<${element}${address}>`));
      open.push({ mark, i });
    }
    markup += escaped(text.slice(edge, edges[at + 1] ?? edge));
  }
  return markup;
}
