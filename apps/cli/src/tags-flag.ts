import type { Table, TableRow } from '@isogloss/core';
import type { FlagSet } from './options.js';

export interface TagFlags {
  readonly tags?: boolean;
}

export const tagFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Sentences:')
    .option('--tags', 'keep bold type, links and other inline markup, as paired codes in TMX and XLIFF');

const MARKUP = ['source.markup', 'target.markup'];

/** In a table the markup gets columns, from which `convert` takes it on to a memory. */
export function withTags(table: Table, note: (message: string) => void): Table {
  async function* rows(): AsyncGenerator<TableRow> {
    let hasTags = false;
    for await (const row of table.rows) {
      hasTags ||= MARKUP.some((column) => row[column] !== undefined);
      yield row;
    }
    if (!hasTags)
      note(
        '--tags found no markup. It is for the sentences of HTML, Word and similar files, without --group-by.',
      );
  }
  const columns = table.columns.includes('source')
    ? [...new Set([...table.columns, ...MARKUP])]
    : table.columns;
  return { ...table, columns, rows: rows() };
}
