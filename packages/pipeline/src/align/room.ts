import { type Context, type Document, ensureMemory, SIDES, type Sides } from '@isogloss/core';

/** Bytes for each document, besides its text and vectors. Measured on 25,000 and 60,000 lines a side. */
const PER_DOCUMENT = { asRead: 150, toAlign: 500 };

/** Refuses at once a job that cannot fit even without its vectors, whose size only embedding shows. */
export function ensureRoomToAlign(documents: Sides<readonly Document[]>, context: Context): void {
  const count = documents.source.length + documents.target.length;
  let bytes = count * (PER_DOCUMENT.asRead + PER_DOCUMENT.toAlign);
  for (const side of SIDES) for (const { text } of documents[side]) bytes += text.length;
  const remedy = 'Align each site or file by itself with --group-by, or allow more with --memory.';
  ensureMemory(bytes, `Holding ${count.toLocaleString('en')} documents`, remedy, context);
  context.ensureHeap?.(count * PER_DOCUMENT.toAlign);
}
