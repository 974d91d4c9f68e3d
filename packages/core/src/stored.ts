import { z } from 'zod';
import { IsoglossError } from './errors.js';

export type Tensor = Float32Array | Float64Array | Int32Array | Int8Array | Uint8Array;

/**
 * JSON whose leaves may be tensors: what a model file, a cache entry or a message to a worker holds.
 * Users' words never serve as keys, since `__proto__` is a word too. Keep them in arrays.
 */
export type Stored = null | boolean | number | string | Tensor | readonly Stored[] | State;

/** All that a fitted plugin needs in order to be restored. */
export type State = { readonly [key: string]: Stored | undefined };

export const float32Schema = z.custom<Float32Array>((value) => value instanceof Float32Array);
export const float64Schema = z.custom<Float64Array>((value) => value instanceof Float64Array);
export const int32Schema = z.custom<Int32Array>((value) => value instanceof Int32Array);
export const int8Schema = z.custom<Int8Array>((value) => value instanceof Int8Array);
export const stateSchema = z.custom<State>((value) => typeof value === 'object' && value !== null);

/** Checks a saved state against the shape that its plugin expects. */
export function parseState<Schema extends z.ZodType>(schema: Schema, state: unknown): z.output<Schema> {
  const parsed = schema.safeParse(state);
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0].path.join('.');
  throw new IsoglossError('input', `The saved data does not have the expected shape at "${path}".`, {
    remedy: 'Check that it is the right kind of file, and that its plugins are the ones that made it.',
  });
}
