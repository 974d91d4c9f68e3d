import { definePlugin, type Writer } from '@isogloss/core';
import { cellOf } from './cells.js';

export const parquetWriter = definePlugin('writer', {
  name: 'parquet',
  description: 'Apache Parquet, which is put together in memory',
  create: (): Writer => ({
    extensions: ['.parquet'],
    async *write({ columns, rows }) {
      const { parquetWriteBuffer } = await import('hyparquet-writer');
      const values = columns.map((): (string | number | undefined)[] => []);
      for await (const row of rows)
        for (const [at, column] of columns.entries()) values[at].push(cellOf(row, column));
      const columnData = columns.map((name, at) =>
        values[at].some((value) => typeof value === 'string')
          ? { name, type: 'STRING' as const, data: values[at].map((value) => value?.toString() ?? null) }
          : { name, type: 'DOUBLE' as const, data: values[at].map((value) => value ?? null) },
      );
      yield new Uint8Array(parquetWriteBuffer({ columnData }));
    },
  }),
});
