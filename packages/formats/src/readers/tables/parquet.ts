import { definePlugin, type Input, isIsoglossError, type Reader } from '@isogloss/core';
import { gather } from '../../input/chunks.js';
import { fault } from '../../input/fault.js';
import { LIMITS, recordTooLarge } from '../../limits.js';
import { type ObjectLine, rowsOfObjects } from './jsonl.js';
import { recordReaders } from './records.js';

export const parquetReader = definePlugin('reader', {
  name: 'parquet',
  description: "Apache Parquet, with the columns of a table or the `translation` of Hugging Face's sets",
  create: (): Reader => ({
    extensions: ['.parquet'],
    recognizes: ([first]) => first.startsWith('PAR1'),
    ...recordReaders((input, fields) => rowsOfObjects(objectsOf(input), input, fields)),
  }),
});

/** The index is at the end, so the file is held whole, but only one group of rows is unpacked at a time. */
async function* objectsOf(input: Input): AsyncGenerator<ObjectLine> {
  const place = { file: input.name };
  const { parquetMetadata, parquetRead, parquetSchema } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  const file = (await gather(input.bytes(), place, LIMITS.corpusBytes)).buffer as ArrayBuffer;
  try {
    const metadata = parquetMetadata(file);
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    let line = 0;
    for (const group of metadata.row_groups) {
      if (group.total_byte_size > LIMITS.corpusBytes)
        throw recordTooLarge(place, 'A group of rows', LIMITS.corpusBytes);
      const range = { rowStart: line, rowEnd: line + Number(group.num_rows) };
      // As arrays, since the library's objects lose a column called `__proto__`.
      let rows: unknown[][] = [];
      await parquetRead({
        file,
        metadata,
        compressors,
        ...range,
        onComplete: (read) => {
          rows = read;
        },
      });
      for (const row of rows)
        yield {
          line: ++line,
          text: '',
          object: Object.fromEntries(names.map((name, at) => [name, row[at]])),
        };
    }
  } catch (error) {
    throw isIsoglossError(error)
      ? error
      : fault(input, 'This is not a Parquet file, or it is damaged.', 'Copy it again.');
  }
}
