import { allocateShared, IsoglossError, type State, type Tensor } from '@isogloss/core';
import { checksumOf } from './checksum.js';
import { dataStartOf, type Header, parseHeader, startsAsStored, textOf } from './header.js';
import { BLANK_CHECKSUM, bytesOf, CHECKSUM_AT, OUTLINE, type Outline, TENSOR_TYPES } from './layout.js';

export interface StoredExpectation {
  readonly type: string;
  /** The newest version that the caller knows. An older one is the caller's to migrate. */
  readonly version: number;
  /** The name to use in messages. */
  readonly file?: string;
}

export interface DecodedStored {
  readonly version: number;
  /** Its tensors are views on one buffer, which workers share without a copy. */
  readonly state: State;
  readonly checksum: string;
}

const AGAIN = 'Copy it again from where it came, or make it again.';

/** Opens a stored file. A foreign, truncated, altered, newer or other kind of file each has its own error. */
export async function decodeStored(
  given: Uint8Array | ArrayBufferLike,
  expected: StoredExpectation,
): Promise<DecodedStored> {
  const bytes = shared(ArrayBuffer.isView(given) ? bytesOf(given) : new Uint8Array(given));
  const fault = (problem: string, remedy: string): IsoglossError =>
    new IsoglossError('input', problem, {
      place: expected.file === undefined ? undefined : { file: expected.file },
      remedy,
    });
  const { type } = expected;
  const altered = (sign: string): IsoglossError =>
    fault(`This ${type} file has been altered or damaged: ${sign}.`, AGAIN);

  if (bytes.length === 0) throw fault(`This ${type} file is empty.`, AGAIN);
  if (!startsAsStored(bytes)) {
    throw fault(`This is not an Isogloss ${type} file, or its first bytes are damaged.`, 'Check the path.');
  }
  if (dataStartOf(bytes) > bytes.length) {
    throw fault(`This ${type} file is truncated: it ends inside its header.`, AGAIN);
  }
  const header = parseHeader(bytes);
  if (header === undefined) throw altered('its header cannot be read');
  if (bytes.length < header.size) {
    throw fault(`This ${type} file is truncated: it has ${bytes.length} of its ${header.size} bytes.`, AGAIN);
  }
  // Before the checksum, which a later version may work out in another way.
  if (header.type === type && header.version > expected.version) {
    throw fault(
      `This ${type} file is from a newer Isogloss: its format version is ${header.version}, and this one reads up to ${expected.version}.`,
      'Upgrade Isogloss.',
    );
  }
  if (header.checksum !== (await checksumOfFile(bytes))) throw altered('its checksum does not match');
  if (header.type !== type) {
    throw fault(
      `This is an Isogloss ${header.type} file, where the ${type} file should be.`,
      'Check the path.',
    );
  }
  try {
    return { version: header.version, state: joinState(bytes, header), checksum: header.checksum };
  } catch {
    throw altered('its tensors do not fit its outline');
  }
}

function shared(bytes: Uint8Array): Uint8Array {
  const isShared = typeof SharedArrayBuffer === 'undefined' || bytes.buffer instanceof SharedArrayBuffer;
  if (isShared && bytes.byteOffset % 8 === 0) return bytes;
  const copy = allocateShared(Uint8Array, bytes.length);
  copy.set(bytes);
  return copy;
}

function checksumOfFile(bytes: Uint8Array): Promise<string> {
  const blank = new TextEncoder().encode(BLANK_CHECKSUM);
  return checksumOf([bytes.subarray(0, CHECKSUM_AT), blank, bytes.subarray(CHECKSUM_AT + blank.length)]);
}

function joinState(bytes: Uint8Array, { entries, dataStart }: Header): State {
  function tensorNamed(name: string): Tensor {
    const entry = entries.get(name);
    if (entry === undefined) throw new RangeError(name);
    const [start, end] = entry.data_offsets;
    const type = TENSOR_TYPES[entry.dtype];
    const offset = bytes.byteOffset + dataStart + start;
    return new type(bytes.buffer as ArrayBuffer, offset, (end - start) / type.BYTES_PER_ELEMENT);
  }

  const { state, slots }: Outline = JSON.parse(textOf(bytesOf(tensorNamed(OUTLINE))));
  for (const { path, tensor, as } of slots) {
    let parent = state as Record<string | number, unknown>;
    for (const [depth, key] of path.entries()) {
      // Own keys only: a path through "__proto__" must not reach a prototype.
      if (!Object.hasOwn(parent, key)) throw new RangeError(tensor);
      if (depth < path.length - 1) parent = parent[key] as typeof parent;
      else parent[key] = as === 'array' ? arrayOf(bytesOf(tensorNamed(tensor))) : tensorNamed(tensor);
    }
  }
  return state as State;
}

function arrayOf(jsonLines: Uint8Array): unknown[] {
  const lines: unknown[][] = [];
  for (let start = 0; start < jsonLines.length; ) {
    const end = jsonLines.indexOf(0x0a, start);
    lines.push(JSON.parse(textOf(jsonLines.subarray(start, Math.max(start, end)))));
    start = end + 1;
  }
  return ([] as unknown[]).concat(...lines);
}
