import { bothSides, type Document, type Mark, type MarkedText, type Sides } from '@isogloss/core';
import { inlineMarkup } from '@isogloss/formats/marks';
import type { SentenceRow } from '@isogloss/segments';

/** Gives the inline markup of rows. It is quickest if they come in the order of their two documents. */
export function markupFinder(documents: Sides<Document>): (row: SentenceRow) => Sides<string | undefined> {
  const passing = bothSides((side) => marksWithin(documents[side].marks ?? []));
  return (row) =>
    inlineMarkup(
      bothSides((side) => {
        const [start, end] = [row.starts[side], row.ends[side]];
        return movedTo(row[side], documents[side].text.slice(start, end), start, passing[side](start, end));
      }),
    );
}

function marksWithin(marks: readonly Mark[]): (start: number, end: number) => Mark[] {
  let open: Mark[] = [];
  let [next, reached] = [0, 0];
  return (start, end) => {
    if (start >= end) return [];
    if (start < reached) [open, next] = [[], 0];
    reached = start;
    while (next < marks.length && marks[next].start < end) open.push(marks[next++]);
    open = open.filter((mark) => mark.end > start);
    return open.filter((mark) => mark.start < end);
  };
}

/** A sentence differs from its stretch of the document in white space alone, so marks go by the other characters. */
function movedTo(text: string, stretch: string, offset: number, marks: readonly Mark[]): MarkedText {
  if (marks.length === 0) return { text, marks };
  const placesIn = (whole: string): number[] => Array.from(whole.matchAll(/\S/g), ({ index }) => index);
  const [from, to] = [placesIn(stretch), placesIn(text)];
  if (from.length !== to.length) return { text, marks: [] };
  const moved = marks.flatMap((mark) => {
    const first = from.findIndex((place) => offset + place >= mark.start);
    const last = from.findLastIndex((place) => offset + place < mark.end);
    return first >= 0 && first <= last ? [{ ...mark, start: to[first], end: to[last] + 1 }] : [];
  });
  return { text, marks: moved };
}
