import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { fault } from '../../../input/fault.js';
import { Paragraphs } from '../paragraphs.js';
import { wholeFileReader } from '../whole-file.js';
import { inReadingOrder } from './columns.js';
import { splitFloats } from './floats.js';
import { Flow } from './flow.js';
import { splitFootnotes } from './footnotes.js';
import { withoutFurniture } from './furniture.js';
import { isRightToLeft, linesOf, mirrored } from './lines.js';
import { CONVERT, pagesOf, type Sheet, usualSize } from './spans.js';

/** What a font gives when it does not say which characters it draws. */
const UNNAMED = /[\p{Cc}\p{Co}\ufffd]/gu;

/** The scripts of South and Southeast Asia in which letters merge, or are drawn out of order. */
const SHAPED = /[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]/g;

export const pdfReader = definePlugin('reader', {
  name: 'pdf',
  description: 'A PDF as one document: its paragraphs in reading order, then floating tables and footnotes',
  create: (): Reader => ({
    ...wholeFileReader(['.pdf'], readPdf),
    recognizes: ([first]) => first.startsWith('%PDF-'),
  }),
});

async function readPdf(input: Input): Promise<MarkedText> {
  const pages: Sheet[][] = [];
  for await (const sheets of pagesOf(input)) pages.push(sheets);
  ensureLegible(pages, input);
  const paragraphs = new Paragraphs(input.name);
  // What is turned on its side, such as the labels of a figure, comes last.
  for (const sheets of [pages.flatMap((page) => page.slice(0, 1)), pages.flatMap((page) => page.slice(1))]) {
    for (const paragraph of paragraphsOf(sheets)) {
      paragraphs.add(paragraph);
      paragraphs.end();
    }
  }
  return paragraphs.result();
}

function paragraphsOf(sheets: readonly Sheet[]): string[] {
  const all = sheets.flatMap(({ spans }) => spans);
  const [bodySize, isMirrored] = [usualSize(all), isRightToLeft(all)];
  const pages = sheets.map(({ spans, top, bottom }) => ({
    lines: linesOf(isMirrored ? spans.map(mirrored) : spans, isMirrored),
    top,
    bottom,
  }));
  const parts = withoutFurniture(pages, bodySize).map((lines) =>
    splitFootnotes(inReadingOrder(lines), bodySize),
  );
  const texts = parts.map((part) => splitFloats(part.body));
  const body = texts.map((text) => text.body);
  const asides = [...texts.flatMap((text) => text.floats), ...parts.flatMap((part) => part.notes)];
  const flow = new Flow([...body, ...asides].flat());
  return [...flow.paragraphsOf(body), ...asides.flatMap((aside) => flow.paragraphsOf([aside]))];
}

function ensureLegible(pages: readonly Sheet[][], input: Input): void {
  const blank = pages.filter((sheets) => sheets.length === 0).length;
  if (blank === pages.length)
    throw fault(input, 'The PDF has no text that can be read: it may be a scan.', CONVERT);
  const spans = pages.flat().flatMap((sheet) => sheet.spans);
  const text = spans.map((span) => span.text).join('');
  if (text.replace(UNNAMED, '').length < 0.8 * text.length)
    throw fault(input, "The PDF's fonts do not say which characters they draw.", CONVERT);
  if (isRightToLeft(spans))
    input.note(
      'A PDF keeps right-to-left text in the order in which it is seen, so check the pairs: marks and ligatures may be turned round.',
    );
  if (text.replace(SHAPED, '').length < 0.8 * text.length)
    input.note(
      `A PDF keeps the joined letters of this script as shapes, so many words may come out misspelt. ${CONVERT}`,
    );
  // Books leave some pages blank.
  if (blank > pages.length / 4)
    input.note(`${blank} of its ${pages.length} pages have no text, and may be scans.`);
}
