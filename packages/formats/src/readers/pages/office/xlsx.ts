import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { recordReaders } from '../../tables/records.js';
import { rowsOfSheets } from '../../tables/workbook.js';
import { attributeOf, childAt, childrenNamed, type Element, textOf } from '../../xml/units.js';
import type { Archive } from '../archive.js';
import { LINE_BREAK, Paragraphs } from '../paragraphs.js';
import { asShown } from '../shown.js';
import { notingHiddenText, wholeFileReader } from '../whole-file.js';
import { runStyleOf } from './docx.js';
import { isOn, openPackage, relationshipsOf, targetsOf } from './package.js';

export interface Cell {
  /** From 0. */
  readonly column: number;
  /** A number is as the file stores it, without its format. */
  readonly text: string;
  readonly isText: boolean;
  /** By its sheet, its row or its column. */
  readonly isHidden: boolean;
}

export interface Row {
  readonly sheet: string;
  /** From 1. */
  readonly line: number;
  /** Those that are not empty. */
  readonly cells: readonly Cell[];
}

/** Excel's own limit: column XFD. */
const MOST_COLUMNS = 16_384;

export const xlsxReader = definePlugin('reader', {
  name: 'xlsx',
  description:
    'An Excel workbook as one document, with a line for each cell of text; or its tables of pairs or words',
  create: (): Reader => ({
    ...recordReaders((input, fields) => rowsOfSheets(rowsOfWorkbook(input), input, fields)),
    ...wholeFileReader(['.xlsx', '.xlsm'], readWorkbook),
  }),
});

async function readWorkbook(input: Input): Promise<MarkedText> {
  const paragraphs = new Paragraphs(input.name);
  for await (const { cells } of rowsOfWorkbook(input)) {
    for (const { text, isText, isHidden } of cells) {
      if (isText) paragraphs.add(text.replaceAll('\n', LINE_BREAK), { hidden: isHidden });
      paragraphs.end();
    }
  }
  return notingHiddenText(paragraphs, input);
}

export async function* rowsOfWorkbook(input: Input): AsyncGenerator<Row> {
  const { archive, main } = await openPackage(input, 'an .xlsx file', 'xl/workbook.xml');
  const parts = await relationshipsOf(archive, main);
  const strings: string[] = [];
  for (const part of targetsOf(parts, 'sharedStrings'))
    for await (const { element } of archive.units(part, { roots: ['sst'], units: ['si'] }))
      strings.push(richTextOf(element));
  const sheets = new Map<string, Element>();
  for await (const { element } of archive.units(main, { roots: ['workbook'], units: ['sheet'] })) {
    const part = parts.get(attributeOf(element, 'id'));
    if (part?.type === 'worksheet') sheets.set(part.target, element);
  }
  for (const [part, sheet] of sheets) yield* rowsOfSheet(archive, part, sheet, strings);
}

async function* rowsOfSheet(
  archive: Archive,
  part: string,
  { attributes: { name: sheet = '', state = 'visible' } }: Element,
  strings: readonly string[],
): AsyncGenerator<Row> {
  const hiddenColumns = new Uint8Array(MOST_COLUMNS);
  let line = 0;
  for await (const { element } of archive.units(part, { roots: ['worksheet'], units: ['col', 'row'] })) {
    const { r, min, max, hidden = '0' } = element.attributes;
    if (element.name === 'col') {
      if (isOn(hidden)) hiddenColumns.fill(1, Number(min) - 1, Number(max));
      continue;
    }
    line = Number(r) || line + 1;
    let column = -1;
    const cells = childrenNamed(element, 'c').flatMap((cell): Cell[] => {
      column = columnOf(cell.attributes.r) ?? column + 1;
      const text = contentOf(cell, strings);
      const isText = /^(s|str|inlineStr)$/.test(cell.attributes.t ?? '');
      const isHidden = state !== 'visible' || isOn(hidden) || hiddenColumns[column] === 1;
      return text === '' ? [] : [{ column, text, isText, isHidden }];
    });
    if (cells.length > 0) yield { sheet, line, cells };
  }
}

/** 27 for `AB12`. */
function columnOf(reference = ''): number | undefined {
  const [letters] = /^[A-Z]{1,3}/.exec(reference) ?? [];
  if (letters === undefined) return undefined;
  return [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0) - 1;
}

function contentOf(cell: Element, strings: readonly string[]): string {
  const [inline, value] = [childAt(cell, 'is'), childAt(cell, 'v')];
  if (inline !== undefined) return richTextOf(inline);
  if (value === undefined) return '';
  return cell.attributes.t === 's' ? (strings[Number.parseInt(stringOf(value), 10)] ?? '') : stringOf(value);
}

/** Without the readings of kanji, which are in `rPh`. */
function richTextOf(item: Element): string {
  return [item, ...childrenNamed(item, 'r')]
    .flatMap((run) => childrenNamed(run, 't').map((text) => asShown(stringOf(text), runStyleOf(run))))
    .join('');
}

/** What XML cannot hold is written as `_x000D_`. */
function stringOf(element: Element): string {
  return textOf(element, () => '').replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}
