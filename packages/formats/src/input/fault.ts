import { type Input, IsoglossError, isIsoglossError, messageOf } from '@isogloss/core';

/** A fault of the whole file, which no skipping can get past. */
export function fault(input: Input, problem: string, remedy?: string, line?: number): IsoglossError {
  return new IsoglossError('input', problem, { place: { file: input.name, line }, remedy });
}

/** Whatever a reader threw, as an error that names the file. */
export function blamed(cause: unknown, input: Input): IsoglossError {
  if (isIsoglossError(cause)) return cause;
  return new IsoglossError('plugin', `The reader failed: ${messageOf(cause)}`, {
    place: { file: input.name },
    cause,
  });
}
