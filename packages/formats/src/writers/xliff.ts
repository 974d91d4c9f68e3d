import { definePlugin, SIDES, type Writer } from '@isogloss/core';
import { type Column, columnNamed } from '../memories/columns.js';
import { loadInlineReader } from '../memories/inline.js';
import { createIdMaker } from '../memories/pairs.js';
import { toXliff, typeAmong } from '../memories/xliff-inline.js';
import {
  attributesOf,
  isXmlText,
  serialized,
  type Tag,
  tag,
  XML_DECLARATION,
  xmlLanguage,
} from '../memories/xml.js';
import { cellOf, languagesOf, textOf } from './cells.js';
import { memoryColumns } from './memory-columns.js';

const STATES = ['final', 'new', 'signed-off', 'translated', 'needs-translation'].concat(
  ['adaptation', 'l10n', 'review-adaptation', 'review-l10n', 'review-translation'].map(
    (need) => `needs-${need}`,
  ),
);
const STATES_OF_XLIFF_2 = new Map([
  ['initial', 'new'],
  ['reviewed', 'signed-off'],
]);
const DRAFT = { state: 'needs-review-translation', 'state-qualifier': 'fuzzy-match' };

function isOfTheTwoLanguages(header: string, { kind, owner }: Column): boolean {
  const text = kind === 'text' ? header : owner;
  return text === undefined || text === 'source' || text === 'target';
}

export const xliffWriter = definePlugin('writer', {
  name: 'xliff',
  description: 'XLIFF 1.2; the other columns become contexts of each unit',
  create: (): Writer => ({
    extensions: ['.xlf', '.xliff', '.sdlxliff', '.mqxliff'],
    holds(header, text) {
      const column = columnNamed(header);
      return column.kind !== 'lang' && isOfTheTwoLanguages(header, column) && isXmlText(text);
    },
    async *write(table) {
      const languages = languagesOf(table, 'xliff');
      const inlineOf = await loadInlineReader();
      const uniqueId = createIdMaker();
      const metadata = [...memoryColumns(table)].filter(
        ([header, column]) =>
          isOfTheTwoLanguages(header, column) &&
          ['note', 'attribute', 'property'].includes(column.kind) &&
          !['state', 'resname'].includes(header),
      );
      const file = attributesOf({
        original: 'memory',
        datatype: 'plaintext',
        'source-language': xmlLanguage(languages.source),
        'target-language': xmlLanguage(languages.target),
      });
      yield `${XML_DECLARATION}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n  <file${file}>\n    <body>\n`;
      let number = 0;
      for await (const row of table.rows) {
        const [source, target] = SIDES.map((side) => toXliff(inlineOf(row, side)));
        const state = textOf(row, 'state') || (textOf(row, 'source') === '' ? 'draft' : 'translated');
        const status =
          state === 'draft' ? DRAFT : { state: typeAmong(STATES_OF_XLIFF_2.get(state) ?? state, STATES) };
        const children: Tag[] = [{ ...tag('source', {}), children: source }];
        if (textOf(row, 'target') !== '') children.push({ ...tag('target', status), children: target });
        const contexts: Tag[] = [];
        for (const [header, { kind, owner }] of metadata) {
          if (cellOf(row, header) === undefined) continue;
          const value = textOf(row, header);
          if (kind === 'note' && owner === undefined) children.push(tag('note', {}, value));
          else contexts.push(tag('context', { 'context-type': contextType(header) }, value));
        }
        if (contexts.length > 0) children.push(tag('context-group', { purpose: 'information' }, ...contexts));
        const attributes = attributesOf({
          id: uniqueId(textOf(row, 'id') || String(number + 1)),
          resname: textOf(row, 'resname') || undefined,
          'xml:space': 'preserve',
        });
        number++;
        const lines = children.map((child) => `        ${serialized(child)}\n`);
        yield `      <trans-unit${attributes}>\n${lines.join('')}      </trans-unit>\n`;
      }
      yield '    </body>\n  </file>\n</xliff>\n';
    },
  }),
});

/** The schema allows no white space in it. */
function contextType(header: string): string {
  return `x-${header.replace(/[\s%]/g, encodeURIComponent)}`;
}
