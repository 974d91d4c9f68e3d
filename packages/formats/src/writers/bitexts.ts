import { definePlugin, IsoglossError, SIDES, type Sides, type Table, type Writer, z } from '@isogloss/core';
import { cellOf, oneLine, requireColumns, textOf } from './cells.js';

function languagesOf(table: Table, format: string): Sides<string> {
  requireColumns(table, format, SIDES, 'It is for pairs of texts, such as those of align --segments.');
  if (table.languages !== undefined) return table.languages;
  throw new IsoglossError('usage', `The format "${format}" needs the two languages.`, {
    remedy: 'Pass --langs.',
  });
}

export const parallelWriter = definePlugin('writer', {
  name: 'parallel',
  description: 'Two files, OUTPUT.en and OUTPUT.fr, with a pair on the lines of the same number',
  create: (): Writer => ({
    extensions: [],
    suffixes(table) {
      const { source, target } = languagesOf(table, 'parallel');
      const names = source.toLowerCase() === target.toLowerCase() ? SIDES : [source, target];
      return names.map((name) => `.${encodeURIComponent(name)}`);
    },
    async *write({ rows }) {
      for await (const row of rows) yield SIDES.map((side) => `${oneLine(textOf(row, side))}\n`);
    },
  }),
});

/** Characters that XML 1.0 cannot hold, even as references. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const REFERENCES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
  ['\r', '&#13;'],
]);

function escaped(text: string): string {
  return text.replace(NOT_XML, ' ').replace(/[&<>"\r]/g, (mark) => REFERENCES.get(mark) ?? mark);
}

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
    async *write(table) {
      const languages = languagesOf(table, 'tmx');
      const properties = table.columns.filter((column) => column !== 'source' && column !== 'target');
      yield `<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="Isogloss" creationtoolversion="1" segtype="${segments}" o-tmf="Isogloss" adminlang="en" srclang="${escaped(languages.source)}" datatype="plaintext"/>
  <body>
`;
      for await (const row of table.rows) {
        const props = properties
          .filter((column) => cellOf(row, column) !== undefined)
          .map(
            (column) => `      <prop type="x-${escaped(column)}">${escaped(textOf(row, column))}</prop>\n`,
          );
        const variants = SIDES.map(
          (side) =>
            `      <tuv xml:lang="${escaped(languages[side])}"><seg>${escaped(textOf(row, side))}</seg></tuv>\n`,
        );
        yield `    <tu>\n${props.join('')}${variants.join('')}    </tu>\n`;
      }
      yield '  </body>\n</tmx>\n';
    },
  }),
});
