import { type Input, IsoglossError, isIsoglossError } from '@isogloss/core';
import type { getDocumentProxy } from 'unpdf';
import { gather } from '../../../input/chunks.js';
import { fault } from '../../../input/fault.js';
import { LIMITS, recordTooLarge } from '../../../limits.js';
import { ensureStreamsFit } from './streams.js';

/** A stretch of text on a page, in points. `left` to `right` runs along the text, and `baseline` grows downwards. */
export interface Span {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly baseline: number;
  readonly size: number;
  /** For a line, only if all of it is in one. */
  readonly font: string | undefined;
  readonly isMonospaced: boolean;
}

/** The text of a page that runs in one direction, turned upright, in the order in which it is drawn. */
export interface Sheet {
  readonly spans: Span[];
  readonly top: number;
  readonly bottom: number;
}

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

export const CONVERT = 'Ask for the file that it was made from, or have its text recognised (OCR) first.';

/** For each page, its sheets from the fullest down. A page without text has none. */
export async function* pagesOf(input: Input): AsyncGenerator<Sheet[]> {
  const place = { file: input.name };
  const data = await gather(input.bytes(), place, LIMITS.pdfBytes);
  await ensureStreamsFit(data, place);
  const { getDocument } = await (await import('unpdf')).getResolvedPDFJS();
  let lacksCharacterMap = false;
  /** Nothing is fetched: the shapes of fonts do not matter, and Adobe's maps of CJK characters are not at hand. */
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksCharacterMap ||= kind === 'cMapUrl';
      throw new Error(`No ${kind}.`);
    }
  }
  const task = getDocument({
    data,
    BinaryDataFactory,
    useWorkerFetch: false,
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    const document = await task.promise;
    if (document.numPages > LIMITS.pages) {
      const problem = `It has more than the limit of ${LIMITS.pages.toLocaleString('en')} pages.`;
      throw new IsoglossError('limit', problem, { place, remedy: 'Split it.' });
    }
    let size = 0;
    for (let number = 1; number <= document.numPages; number++) {
      const sheets = await sheetsOf(await document.getPage(number));
      for (const { spans } of sheets) size += lengthOf(spans) + SPAN_BYTES * spans.length;
      if (size > LIMITS.recordBytes) throw recordTooLarge(place, 'Its text');
      yield sheets;
    }
  } catch (error) {
    if (isIsoglossError(error)) throw error;
    throw error instanceof Error && error.name === 'PasswordException'
      ? fault(input, 'The PDF is locked with a password.', 'Save a copy without one.')
      : fault(input, 'This is not a PDF, or it is damaged.', 'Copy it again.');
  } finally {
    await task.destroy();
  }
  if (lacksCharacterMap)
    input.note(
      `Text is missing: a Chinese, Japanese or Korean font does not name its characters. ${CONVERT}`,
    );
}

/** What a span's position counts for against the limit, since some files draw each letter by itself. */
const SPAN_BYTES = 32;

async function sheetsOf(page: Page): Promise<Sheet[]> {
  const { items, styles } = await page.getTextContent();
  page.cleanup();
  const [x0, y0, x1, y1] = page.view;
  const sheets = new Map<number, Sheet>();
  for (const item of items) {
    if (!('str' in item) || item.str === '') continue;
    const [a, b, c, d, x, y]: number[] = item.transform;
    const isVertical = item.dir === 'ttb';
    const turns = Math.atan2(b, a) / (Math.PI / 2) - (isVertical ? 1 : 0);
    // Slanting text is a watermark or a stamp.
    if (!(Math.abs(turns - Math.round(turns)) < 0.1)) continue;
    const direction = (Math.round(turns) + 4) % 4;
    const [cos, sin] = [[1, 0, -1, 0][direction], [0, 1, 0, -1][direction]];
    const edges = [x0 * sin - y0 * cos, x1 * sin - y1 * cos];
    const sheet = sheets.get(direction) ?? { spans: [], top: Math.min(...edges), bottom: Math.max(...edges) };
    sheets.set(direction, sheet);
    const left = x * cos + y * sin;
    sheet.spans.push({
      text: item.str,
      left,
      right: left + Math.abs(isVertical ? item.height : item.width),
      baseline: x * sin - y * cos,
      size: Math.abs(d * cos - c * sin) || Math.hypot(c, d),
      font: item.fontName,
      isMonospaced: styles[item.fontName]?.fontFamily === 'monospace',
    });
  }
  return [...sheets.values()]
    .filter(({ spans }) => spans.some(({ text }) => text.trim() !== ''))
    .sort((first, second) => lengthOf(second.spans) - lengthOf(first.spans));
}

export function lengthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { text }) => sum + text.length, 0);
}

/** The size that most of the text is in. */
export function usualSize(spans: readonly Span[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of spans) {
    const rounded = Math.round(size * 10) / 10;
    lengths.set(rounded, (lengths.get(rounded) ?? 0) + text.length);
  }
  return [...lengths].reduce((most, each) => (each[1] > most[1] ? each : most), [0, 0])[0];
}
