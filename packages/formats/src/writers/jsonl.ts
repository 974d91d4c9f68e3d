import { definePlugin, type Writer } from '@isogloss/core';
import { cellOf } from './cells.js';

/** JSON allows these bare, but some programs end a line at them. */
const LINE_BREAKS = /[\u0085\u2028\u2029]/g;

export const jsonlWriter = definePlugin('writer', {
  name: 'jsonl',
  description: 'JSON Lines: an object for each row, with every text exactly as it is',
  create: (): Writer => ({
    extensions: ['.jsonl', '.ndjson'],
    async *write({ columns, details = [], rows }) {
      for await (const row of rows) {
        const json = JSON.stringify(
          Object.fromEntries([...columns, ...details].map((column) => [column, cellOf(row, column)])),
        );
        yield `${json.replace(LINE_BREAKS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
      }
    },
  }),
});
