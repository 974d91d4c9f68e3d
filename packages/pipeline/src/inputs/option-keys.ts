import { IsoglossError, type z } from '@isogloss/core';
import type { RunOptions } from './run-options.js';

/** Every key of some options, or of any member of a union. The compiler keeps such a list complete. */
export type Keys<Options> = Readonly<Record<Options extends unknown ? keyof Options : never, true>>;

export const RUN_KEYS: Keys<RunOptions> = { registry: true, context: true };

export function keysOf<Shape extends z.ZodRawShape>({
  shape,
}: z.ZodObject<Shape>): Record<keyof Shape, true> {
  return Object.fromEntries(Object.keys(shape).map((key) => [key, true])) as Record<keyof Shape, true>;
}

const RUNTIME_KEYS = { ...RUN_KEYS, close: true };
const FOR_OPEN_RUNTIME = ['seed', 'threads', 'memory', 'backend', 'plugins', 'note', 'progress'];

/**
 * Refuses an option that `owner` would ignore, unless its value is undefined. A spread `Runtime` passes, except
 * with `runtime: false`, which is for where a caller might wrongly expect it to act.
 */
export function checkKeys<Options extends object>(
  owner: string,
  options: Options,
  keys: NoInfer<Keys<Options>>,
  { runtime = true } = {},
): void {
  const known = Object.keys(keys);
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value === undefined || known.includes(key) || (runtime && Object.hasOwn(RUNTIME_KEYS, key))) continue;
    // An experiment goes by its own `seeds`, whatever the runtime's seed.
    const isMisplaced = FOR_OPEN_RUNTIME.includes(key) && !known.includes(`${key}s`);
    throw new IsoglossError('usage', `\`${owner}\` has no option "${key}".`, {
      remedy: isMisplaced
        ? 'Give it to `openRuntime`, and spread the result into the options of whatever learns or loads.'
        : `Its options are: ${known.join(', ')}.`,
    });
  }
}
