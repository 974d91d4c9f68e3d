import { definePlugin, type Writer } from '@isogloss/core';
import { columnNamed } from '../memories/columns.js';
import { createIdMaker } from '../memories/pairs.js';
import { cellOf, languagesOf, oneLine, textOf } from './cells.js';

const HELD = /^(source|target|context|references|flags|note(#\d+)?)$/;

const ESCAPES = new Map(Object.entries({ '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }));

function inQuotes(text: string): string {
  return `"${text.replace(/["\\\n\r\t]/g, (mark) => ESCAPES.get(mark) ?? mark)}"`;
}

export const poWriter = definePlugin('writer', {
  name: 'po',
  description: 'A gettext catalogue; a source that comes again gets a context, as gettext requires',
  create: (): Writer => ({
    extensions: ['.po'],
    holds: (header) => HELD.test(header),
    async *write(table) {
      const { source, target } = languagesOf(table, 'po');
      const notes = table.columns.filter(
        (header) => HELD.test(header) && columnNamed(header).kind === 'note',
      );
      const uniqueKey = createIdMaker();
      const header = [
        `Language: ${target.replaceAll('-', '_')}`,
        `X-Source-Language: ${source.replaceAll('-', '_')}`,
        'MIME-Version: 1.0',
        'Content-Type: text/plain; charset=UTF-8',
        'Content-Transfer-Encoding: 8bit',
      ];
      yield `msgid ""\nmsgstr ""\n${header.map((line) => `${inQuotes(`${line}\n`)}\n`).join('')}`;
      for await (const row of table.rows) {
        const message = textOf(row, 'source');
        const own = cellOf(row, 'context')?.toString();
        // The key starts with the message, so whatever makes it unique lands in the context.
        const repeat = uniqueKey(`${message}\u0004${own ?? ''}`).slice(message.length + 1);
        const context = repeat !== '' || message === '' ? repeat : own;
        const flags = [textOf(row, 'state') === 'draft' ? 'fuzzy' : '', textOf(row, 'flags')].filter(Boolean);
        const comments = [
          ...notes.flatMap((note) =>
            textOf(row, note)
              .split('\n')
              .map((line) => ['#', line]),
          ),
          ['#:', textOf(row, 'references')],
          ['#,', flags.join(', ')],
        ];
        const lines = [
          ...comments.flatMap(([mark, text]) => (text === '' ? [] : [`${mark} ${oneLine(text)}`])),
          ...(context === undefined ? [] : [`msgctxt ${inQuotes(context)}`]),
          `msgid ${inQuotes(message)}`,
          `msgstr ${inQuotes(textOf(row, 'target'))}`,
        ];
        yield `\n${lines.join('\n')}\n`;
      }
    },
  }),
});
