import {
  BLANK_CHECKSUM,
  CHECKSUM_AT,
  type Entry,
  entrySchema,
  LENGTH_BYTES,
  metadataSchema,
  OPENING,
} from './layout.js';

export interface Header {
  readonly type: string;
  readonly version: number;
  readonly checksum: string;
  readonly entries: ReadonlyMap<string, Entry>;
  readonly dataStart: number;
  /** The size that the whole file should have. */
  readonly size: number;
}

/** A browser's decoder refuses shared memory, hence the copy. */
export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(new Uint8Array(bytes));
}

/** Whether these bytes, however few, are the start of a stored file. */
export function startsAsStored(bytes: Uint8Array): boolean {
  return bytes.length > LENGTH_BYTES && OPENING.startsWith(textOf(bytes.subarray(LENGTH_BYTES, CHECKSUM_AT)));
}

export function dataStartOf(bytes: Uint8Array): number {
  return LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
}

/** Nothing, if the header is damaged. */
export function parseHeader(bytes: Uint8Array): Header | undefined {
  const dataStart = dataStartOf(bytes);
  try {
    const { __metadata__, ...tensors } = JSON.parse(textOf(bytes.subarray(LENGTH_BYTES, dataStart)));
    const { type, version } = metadataSchema.parse(__metadata__);
    const entries = new Map(Object.entries(tensors).map(([name, entry]) => [name, entrySchema.parse(entry)]));
    const dataBytes = [...entries.values()].reduce((end, entry) => Math.max(end, entry.data_offsets[1]), 0);
    const checksum = textOf(bytes.subarray(CHECKSUM_AT, CHECKSUM_AT + BLANK_CHECKSUM.length));
    return { type, version: Number(version), checksum, entries, dataStart, size: dataStart + dataBytes };
  } catch {
    return undefined;
  }
}
