import { definePlugin, IsoglossError, type TableRow, type Writer, z } from '@isogloss/core';
import { cellOf, requireColumns, textOf } from './cells.js';

// Formats that other tools fix, and that have no way to quote. What would break a line is percent-encoded.

const BREAKS = /[\p{Cc}\u2028\u2029]/gu;
const BREAKS_AND_SPACES = /[\p{Cc}\s]/gu;

const FROM_ALIGN = 'It is for the pairs of documents that align finds.';

function token(row: TableRow, column: string, forbidden: RegExp): string {
  return textOf(row, column).replace(forbidden, encodeURIComponent);
}

export const wmt16Writer = definePlugin('writer', {
  name: 'wmt16',
  description: 'WMT16 document pairs: source⇥target, with no header and no score',
  create: (): Writer => ({
    extensions: [],
    async *write(table) {
      requireColumns(table, 'wmt16', ['source_id', 'target_id'], FROM_ALIGN);
      const address = (row: TableRow, side: string): string =>
        token(row, `${side}_url`, BREAKS) || token(row, `${side}_id`, BREAKS);
      for await (const row of table.rows) yield `${address(row, 'source')}\t${address(row, 'target')}\n`;
    },
  }),
});

export const bitextorWriter = definePlugin('writer', {
  name: 'bitextor',
  description: "bitextor's document alignment: the score and the two line numbers",
  create: (): Writer => ({
    extensions: [],
    async *write(table) {
      requireColumns(table, 'bitextor', ['source_id', 'target_id', 'score'], FROM_ALIGN);
      yield 'mt_doc_aligner_score\tidx_translated\tidx_trg\n';
      for await (const row of table.rows) {
        yield `${textOf(row, 'score')}\t${lineNumber(row, 'source_index')}\t${lineNumber(row, 'target_index')}\n`;
      }
    },
  }),
});

/** Positions count from 0, and bitextor's lines from 1. */
function lineNumber(row: TableRow, key: string): number {
  const index = cellOf(row, key);
  if (typeof index === 'number') return index + 1;
  throw new IsoglossError(
    'usage',
    `The format "bitextor" needs each document's position in its file, as ${key}.`,
    {
      remedy: FROM_ALIGN,
    },
  );
}

export const trecWriter = definePlugin('writer', {
  name: 'trec',
  description: 'A TREC run, for trec_eval: query Q0 document rank score tag',
  options: { tag: z.string().regex(/^\S+$/).default('isogloss').describe('The name of the run') },
  create: ({ tag }): Writer => ({
    extensions: ['.trec'],
    async *write(table) {
      requireColumns(
        table,
        'trec',
        ['query_id', 'document_id', 'rank', 'score'],
        'It is for the results of search.',
      );
      for await (const row of table.rows) {
        const [query, document] = ['query_id', 'document_id'].map((id) => token(row, id, BREAKS_AND_SPACES));
        yield `${query} Q0 ${document} ${textOf(row, 'rank')} ${textOf(row, 'score')} ${tag}\n`;
      }
    },
  }),
});

export const mosesWriter = definePlugin('writer', {
  name: 'moses',
  description: 'A lexical table for Moses, as its lex.f2e: target source P(target given source)',
  create: (): Writer => ({
    extensions: ['.f2e', '.lex'],
    async *write(table) {
      const probability = table.columns.includes('probability') ? 'probability' : 'target_given_source';
      requireColumns(table, 'moses', ['source', 'target', probability], 'It is for a lexicon.');
      for await (const row of table.rows) {
        const [source, target] = ['source', 'target'].map((side) => token(row, side, BREAKS_AND_SPACES));
        if (cellOf(row, probability)) yield `${target} ${source} ${textOf(row, probability)}\n`;
      }
    },
  }),
});
