import { IsoglossError, type State, type Tensor } from '@isogloss/core';
import { bytesOf, type Dtype, dtypeOf, OUTLINE, type Outline, type Slot } from './layout.js';

export interface NamedTensor {
  readonly name: string;
  readonly dtype: Dtype;
  readonly shape: readonly number[];
  readonly pieces: readonly Uint8Array[];
}

type Path = Slot['path'];

/** An array this long gets a tensor of its own, so that no one string has to hold the whole state. */
const LONG_ARRAY = 256;
const CHARACTERS_PER_LINE = 1 << 20;

const encoder = new TextEncoder();

/** A state as tensors, each named by its path. The first is the outline. No tensor's data is copied. */
export function splitState(state: State): NamedTensor[] {
  const tensors: NamedTensor[] = [];
  const slots: Slot[] = [];
  const names = new Set([OUTLINE, '__metadata__', '__proto__']);
  const seen = new Map<unknown, string>();

  function fill(path: Path, value: unknown, as: Slot['as'], make: () => Omit<NamedTensor, 'name'>): null {
    let name = seen.get(value);
    if (name === undefined) {
      name = path.join('.').replace(/\p{Cs}/gu, '_');
      while (names.has(name)) name += '_';
      names.add(name);
      seen.set(value, name);
      tensors.push({ name, ...make() });
    }
    slots.push({ path, tensor: name, as });
    return null;
  }

  function outline(value: unknown, path: Path, shape?: number[]): unknown {
    if (isPlainValue(value)) return value;
    const dtype = dtypeOf(value);
    if (dtype !== undefined) {
      const tensor = value as Tensor;
      return fill(path, value, 'tensor', () => ({
        dtype,
        shape: shape ?? [tensor.length],
        pieces: [bytesOf(tensor)],
      }));
    }
    if (Array.isArray(value)) {
      return value.length >= LONG_ARRAY && isJson(value)
        ? fill(path, value, 'array', () => asBytes(jsonLines(value)))
        : Array.from(value, (item, index) => outline(item, [...path, index]));
    }
    if (!isPlainObject(value)) throw notStorable(value, path);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(
      entries.map(([key, item]) => [
        key,
        outline(item, [...path, key], key === 'values' ? shapeOfMatrix(value) : undefined),
      ]),
    );
  }

  const whole: Outline = { state: outline(state, []), slots };
  return [{ name: OUTLINE, ...asBytes([encoder.encode(JSON.stringify(whole))]) }, ...tensors];
}

function asBytes(pieces: Uint8Array[]): Omit<NamedTensor, 'name'> {
  return { dtype: 'U8', shape: [pieces.reduce((sum, piece) => sum + piece.length, 0)], pieces };
}

/** Each line is a JSON array of the next items. JSON, unlike bare UTF-8, keeps a lone surrogate. */
function jsonLines(items: readonly unknown[]): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let next = 0; next < items.length; ) {
    const first = next;
    for (let size = 0; next < items.length && size < CHARACTERS_PER_LINE; next++) {
      const item = items[next];
      size += 1 + (typeof item === 'string' ? item : JSON.stringify(item)).length;
    }
    lines.push(encoder.encode(`${JSON.stringify(items.slice(first, next))}\n`));
  }
  return lines;
}

function shapeOfMatrix({ rows, columns, values }: Record<string, unknown>): number[] | undefined {
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || dtypeOf(values) === undefined)
    return undefined;
  const shape = [Number(rows), Number(columns)];
  return shape[0] >= 0 && shape[1] >= 0 && shape[0] * shape[1] === (values as Tensor).length
    ? shape
    : undefined;
}

function isPlainValue(value: unknown): boolean {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function isJson(value: unknown): boolean {
  if (isPlainValue(value)) return true;
  if (Array.isArray(value)) return value.findIndex((item) => !isJson(item)) < 0;
  return isPlainObject(value) && Object.values(value).every((item) => item === undefined || isJson(item));
}

function notStorable(value: unknown, path: Path): IsoglossError {
  const what = typeof value === 'object' ? `a ${value?.constructor.name}` : String(value);
  return new IsoglossError('plugin', `The value at "${path.join('.')}" cannot be saved, as it is ${what}.`, {
    remedy: 'A state holds finite numbers, strings, booleans, null, arrays, plain objects and tensors.',
  });
}
