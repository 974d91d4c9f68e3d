import { definePlugin, IsoglossError, type TableRow, type Writer, z } from '@isogloss/core';
import { type Column, columnNamed } from '../memories/columns.js';
import { loadInlineReader } from '../memories/inline.js';
import {
  attributesOf,
  escaped,
  isXmlText,
  serialized,
  XML_DECLARATION,
  xmlLanguage,
} from '../memories/xml.js';
import { quoted } from '../printable.js';
import { cellOf, languagesOf, textOf } from './cells.js';
import { memoryColumns } from './memory-columns.js';

type Columns = readonly (readonly [header: string, column: Column])[];

export const tmxWriter = definePlugin('writer', {
  name: 'tmx',
  description: 'A translation memory in TMX 1.4; the other columns become properties of each unit',
  options: {
    segments: z
      .enum(['sentence', 'paragraph', 'block', 'phrase'])
      .default('sentence')
      .describe('What each unit holds'),
  },
  create: ({ segments }): Writer => ({
    extensions: ['.tmx'],
    holds: (_, text) => isXmlText(text),
    async *write(table) {
      const languages = languagesOf(table, 'tmx');
      const inlineOf = await loadInlineReader();
      const defaults = cellsOfProperties(table.properties ?? {});
      const stated: Columns = Object.keys(defaults).map((header) => [header, columnNamed(header)]);
      const columns: Columns = [...new Map([...memoryColumns(table), ...stated])];
      const ownedBy = (text?: string): Columns => columns.filter(([, { owner }]) => owner === text);
      const ofUnit = ownedBy(undefined);
      const texts = columns
        .filter(([, { kind }]) => kind === 'text')
        .map(([header, { name }]) => ({
          header,
          language: header === 'source' || header === 'target' ? languages[header] : name,
          own: ownedBy(header),
        }));

      const about = metadataOf(defaults, stated);
      const header = attributesOf({
        creationtool: 'Isogloss',
        creationtoolversion: '1',
        segtype: segments,
        'o-tmf': 'Isogloss',
        adminlang: 'en',
        srclang: xmlLanguage(languages.source),
        datatype: 'plaintext',
        ...about.attributes,
      });
      const ending = about.children.length > 0 ? `>\n${indented(about.children, '    ')}  </header>` : '/>';
      yield `${XML_DECLARATION}<tmx version="1.4">\n  <header${header}${ending}\n  <body>\n`;
      for await (const row of table.rows) {
        const variants = texts
          .filter(({ header }) =>
            table.isMemory ? cellOf(row, header) !== undefined : textOf(row, header) !== '',
          )
          .map(({ header, language, own }) => {
            const { attributes, children } = metadataOf(row, own);
            const all = attributesOf({
              'xml:lang': xmlLanguage(textOf(row, `${header}.lang`) || language),
              ...attributes,
            });
            return `<tuv${all}>${children.join('')}<seg>${inlineOf(row, header).map(serialized).join('')}</seg></tuv>`;
          });
        if (variants.length === 0) continue;
        const { attributes, children } = metadataOf(row, ofUnit, defaults);
        yield `    <tu${attributesOf(attributes)}>\n${indented([...children, ...variants], '      ')}    </tu>\n`;
      }
      yield '  </body>\n</tmx>\n';
    },
  }),
});

function indented(lines: readonly string[], indentation: string): string {
  return lines.map((line) => `${indentation}${line}\n`).join('');
}

function metadataOf(
  row: TableRow,
  columns: Columns,
  defaults: TableRow = {},
): { attributes: Record<string, string>; children: string[] } {
  const attributes: Record<string, string> = {};
  const children: string[] = [];
  for (const [header, { kind, name }] of columns) {
    const value = (cellOf(row, header) ?? cellOf(defaults, header))?.toString();
    if (value === undefined) continue;
    if (kind === 'id' || kind === 'attribute') attributes[kind === 'id' ? 'tuid' : name] = value;
    if (kind === 'note') children.push(`<note>${escaped(value)}</note>`);
    if (kind === 'property') children.push(`<prop${attributesOf({ type: name })}>${escaped(value)}</prop>`);
  }
  return { attributes, children };
}

const ATTRIBUTES = new Map([
  ['date', 'creationdate'],
  ['author', 'creationid'],
]);

/** Throws now the error that writing these properties would give after a long job. */
export function checkProperties(properties: Readonly<Record<string, string>>): void {
  cellsOfProperties(properties);
}

function cellsOfProperties(properties: Readonly<Record<string, string>>): TableRow {
  return Object.fromEntries(
    Object.entries(properties).map(([name, value]) => {
      const header = ATTRIBUTES.get(name.toLowerCase()) ?? name.replace(/^x-/, '');
      const { kind, owner } = columnNamed(header);
      const isMetadata = owner === undefined && kind !== 'id' && kind !== 'text';
      if (!isMetadata) return [`prop:x-${header}`, value];
      return [header, kind === 'attribute' && header.endsWith('date') ? tmxDate(value) : value];
    }),
  );
}

/** TMX wants ISO 8601's basic form, in UTC, which is also taken for a time with no zone. */
function tmxDate(text: string): string {
  const [, year, month, day, hour = '00', minute = '00', second = '00', zone = 'Z'] =
    /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)?(Z|[-+]\d\d:?\d\d)?)?$/.exec(text) ??
    [];
  const date =
    text === 'now' ? new Date() : new Date(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone}`);
  const isRealDay = text === 'now' || new Date(`${year}-${month}-${day}`).getUTCDate() === Number(day);
  if (isRealDay && !Number.isNaN(date.getTime())) return date.toISOString().replace(/[-:]|\.\d+/g, '');
  throw new IsoglossError('usage', `${quoted(text)} is not a date with its year first.`, {
    remedy: 'Write it as 2025-03-31, as 2025-03-31T14:00Z, or as now.',
  });
}
