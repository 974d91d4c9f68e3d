import { definePlugin, IsoglossError, type Table, type Writer } from '@isogloss/core';
import { columnNamed } from '../memories/columns.js';
import { escaped, NOT_XML, XML_DECLARATION } from '../memories/xml.js';
import { cellOf } from './cells.js';

/** Excel's own. */
const MOST = { rows: 1_048_576, columns: 16_384, characters: 32_767 };

const PIECE_CHARACTERS = 1 << 18;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEET = 'xl/worksheets/sheet1.xml';

const override = (part: string, type: string): string =>
  `<Override PartName="/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

const relationships = (...links: [type: string, target: string][]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links
    .map(
      ([type, target], at) =>
        `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
    )
    .join('')}</Relationships>`;

/** Style 1 is the header's. Style 2 is wrapped text, which stays text (format 49) when someone edits it. */
const STYLES =
  `<styleSheet ${MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
  '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/>' +
  '<xf xfId="0" numFmtId="49" applyNumberFormat="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf></cellXfs>' +
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>';

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${override('xl/workbook.xml', 'sheet.main')}${override(SHEET, 'worksheet')}${override('xl/styles.xml', 'styles')}</Types>`,
  '_rels/.rels': relationships(['officeDocument', 'xl/workbook.xml']),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relationships(
    ['worksheet', 'worksheets/sheet1.xml'],
    ['styles', 'styles.xml'],
  ),
  'xl/styles.xml': STYLES,
};

/** The libraries for workbooks hold a sheet whole and stamp it with the time. This streams, and gives the same bytes. */
export const xlsxWriter = definePlugin('writer', {
  name: 'xlsx',
  description: 'An Excel workbook of one sheet, in which text is never a formula',
  create: (): Writer => ({
    extensions: ['.xlsx'],
    async *write(table) {
      const { Zip, ZipDeflate, strToU8 } = await import('fflate');
      const ready: Uint8Array[] = [];
      const zip = new Zip((error, bytes) => {
        if (error) throw error;
        ready.push(bytes);
      });
      const parts = [
        ...Object.entries(FIXED_PARTS).map(([name, xml]) => ({ name, pieces: [xml] })),
        { name: SHEET, pieces: sheetOf(table) },
      ];
      for (const { name, pieces } of parts) {
        const entry = new ZipDeflate(name, { level: 3 });
        entry.mtime = new Date(2000, 0, 1);
        zip.add(entry);
        entry.push(strToU8(XML_DECLARATION));
        for await (const piece of pieces) {
          entry.push(strToU8(piece));
          yield* ready.splice(0);
        }
        entry.push(new Uint8Array(), true);
      }
      zip.end();
      yield* ready;
    },
  }),
});

async function* sheetOf({ columns, rows }: Table): AsyncGenerator<string> {
  ensureWithin('columns', columns.length);
  const letters = columns.map((_, at) => columnLetters(at));
  const widths = columns.map(
    (header, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${columnNamed(header).kind === 'text' ? 60 : 18}" style="2" customWidth="1"/>`,
  );
  let number = 0;
  function rowOf(values: readonly (string | number | undefined)[]): string {
    ensureWithin('rows', ++number);
    const cells = values.map((value, at) => {
      if (value === undefined) return '';
      const start = `<c r="${letters[at]}${number}"`;
      if (typeof value === 'number') return `${start}><v>${value}</v></c>`;
      ensureWithin('characters', value.length, ` in a cell, and ${letters[at]}${number} has more`);
      return `${start} s="${number === 1 ? 1 : 2}" t="inlineStr"><is><t xml:space="preserve">${cellText(value)}</t></is></c>`;
    });
    return `<row r="${number}">${cells.join('')}</row>`;
  }
  let piece =
    `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
    `<cols>${widths.join('')}</cols><sheetData>${rowOf(columns)}`;
  for await (const row of rows) {
    piece += rowOf(columns.map((column) => cellOf(row, column)));
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}</sheetData></worksheet>`;
}

/** A workbook spells what XML cannot hold as `_x001F_`, so text of that form has its underscore spelt too. */
function cellText(text: string): string {
  const spelt = (mark: string): string =>
    `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return escaped(text.replace(/_(?=x[\da-f]{4}_)/gi, spelt).replace(NOT_XML, spelt));
}

function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

function ensureWithin(what: keyof typeof MOST, count: number, where = ''): void {
  if (count <= MOST[what]) return;
  throw new IsoglossError(
    'limit',
    `A sheet holds at most ${MOST[what].toLocaleString('en')} ${what}${where}.`,
    {
      remedy: 'Write CSV, JSON Lines or TMX instead.',
    },
  );
}
