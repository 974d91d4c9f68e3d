/** Where in a user's input a fault lies. Lines count from 1. */
export interface Place {
  readonly file: string;
  readonly line?: number;
}

export interface ErrorDetails {
  readonly place?: Place;
  /** What the user can do about it, as a sentence. */
  readonly remedy?: string;
  readonly cause?: unknown;
}

/**
 * - `input`: the data is wrong or damaged.
 * - `usage`: an option, a name or a combination of them is wrong.
 * - `limit`: the job is past a stated limit, or would not fit in memory.
 * - `plugin`: a plugin threw or broke its contract.
 * - `numeric`: the problem has no usable solution.
 * - `system`: a file, library or service that the job needs is out of reach.
 */
export type ErrorCode = 'input' | 'usage' | 'limit' | 'plugin' | 'numeric' | 'system';

/** A fault that a user can mend. Its message is complete: place, cause and remedy. */
export class IsoglossError extends Error {
  override readonly name = 'IsoglossError';
  readonly code: ErrorCode;
  readonly place: Place | undefined;

  constructor(code: ErrorCode, problem: string, { place, remedy, cause }: ErrorDetails = {}) {
    const where = place === undefined ? '' : `${describePlace(place)}: `;
    super(`${where}${problem}${remedy === undefined ? '' : ` ${remedy}`}`, { cause });
    this.code = code;
    this.place = place;
  }
}

export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** Goes by shape, because two copies of this package may meet in one process. */
export function isIsoglossError(error: unknown): error is IsoglossError {
  return error instanceof Error && error.name === 'IsoglossError' && 'code' in error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
