import { type Input, IsoglossError } from '@isogloss/core';

/** A fault of the whole file, which no skipping can get past. */
export function fault(input: Input, problem: string, remedy?: string, line?: number): IsoglossError {
  return new IsoglossError('input', problem, { place: { file: input.name, line }, remedy });
}
