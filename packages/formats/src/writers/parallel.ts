import { definePlugin, SIDES, type Writer } from '@isogloss/core';
import { languagesOf, oneLine, requireSides, textOf } from './cells.js';

export const parallelWriter = definePlugin('writer', {
  name: 'parallel',
  description: 'Two files, OUTPUT.en and OUTPUT.fr, with a pair on the lines of the same number',
  create: (): Writer => ({
    extensions: [],
    holds: (column, text) => (column === 'source' || column === 'target') && oneLine(text) === text,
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

export const barsWriter = definePlugin('writer', {
  name: 'bars',
  description: 'A pair on each line, as fast_align takes them: source ||| target',
  create: (): Writer => ({
    extensions: [],
    holds: (column, text) => (column === 'source' || column === 'target') && withoutBars(text) === text,
    async *write(table) {
      requireSides(table, 'bars');
      for await (const row of table.rows)
        yield `${SIDES.map((side) => withoutBars(textOf(row, side))).join(' ||| ')}\n`;
    },
  }),
});

function withoutBars(text: string): string {
  return oneLine(text).replaceAll('|||', ' ');
}
