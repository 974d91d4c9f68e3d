import { memoryToBytes, tableToBytes } from '@isogloss/formats/browser';
import type { SentenceTools } from '@isogloss/report/editor';

export const write: SentenceTools['write'] = async (table, format) => {
  // Without the mark, Excel garbles the accents of a CSV file.
  const writer = format === 'csv' ? { name: format, bom: true } : format;
  const notes: string[] = [];
  const { columns, languages, rows } = table;
  const parts = () => rows.map((cells) => ({ unit: { cells } }));
  const written = await (table.isMemory
    ? memoryToBytes({ columns, languages, statedLanguages: {}, otherLanguages: [], parts }, writer, {
        note: (message) => notes.push(message),
      })
    : tableToBytes(table, writer));
  return {
    files: written.map(({ suffix, bytes }) => ({
      suffix,
      content: new Blob([bytes as Uint8Array<ArrayBuffer>]),
    })),
    notes,
  };
};
