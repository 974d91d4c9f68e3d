import type { Table, TableRow, Writer } from '../kinds/writer.js';
import { ensure } from './assert.js';
import { ensureExtensions } from './reader.js';

/** A row with every column that a command writes, so that it suits any writer. */
function sampleRow(index: number, text: string): TableRow {
  return Object.freeze({
    id: `${index}`,
    source_id: `s${index}`,
    target_id: `t${index}`,
    query_id: `q${index}`,
    document_id: `d${index}`,
    source: text,
    target: `${text} é`,
    label: 'constructor',
    source_index: index,
    target_index: index,
    source_first_sentence: index,
    source_last_sentence: index,
    rank: 1,
    score: 1 / (index + 2),
    probability: 1 / (index + 2),
  });
}

const ROWS = ['plain', '__proto__', '=1+1\t"<b>"\n&'].map((text, index) => sampleRow(index, text));

export async function checkWriter(writer: Writer): Promise<void> {
  ensureExtensions(writer.extensions);
  const whole = await written(writer, ROWS);
  ensure(whole === (await written(writer, ROWS)), 'it must write the same table in the same way each time');
  ensure(
    whole === (await written(writer, streamOf(ROWS))),
    'it must take rows that arrive once, as a stream',
  );
  ensure(whole !== (await written(writer, ROWS.slice(0, -1))), 'it must write the last row');
  ensure(whole !== (await written(writer, [])), 'it must write a table with no rows');
}

async function* streamOf(rows: readonly TableRow[]): AsyncGenerator<TableRow> {
  yield* rows;
}

async function written(writer: Writer, rows: Table['rows']): Promise<string> {
  const table = { columns: Object.keys(ROWS[0]), rows, languages: { source: 'en', target: 'fr' } };
  const files = writer.suffixes?.(table).length;
  let all = '';
  for await (const piece of writer.write(table)) {
    const isSingle = typeof piece === 'string' || piece instanceof Uint8Array;
    ensure(
      files === undefined ? isSingle : Array.isArray(piece) && piece.length === files,
      'it must yield text or bytes or, if it has suffixes, an array with a text for each',
    );
    all += String(piece);
  }
  return all;
}
