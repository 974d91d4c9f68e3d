import { type ErrorCode, IsoglossError, isIsoglossError, messageOf, type Place } from '@isogloss/core';

/** An error on its way between threads. A structured clone would lose its name, code and place. */
export interface Failure {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
  readonly code?: ErrorCode;
  readonly place?: Place;
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { name: 'Error', message: messageOf(error) };
  const { name, message, stack } = error;
  return { name, message, stack, ...(isIsoglossError(error) && { code: error.code, place: error.place }) };
}

export function fromFailure({ name, message, stack, code, place }: Failure): Error {
  const error = code === undefined ? new Error() : new IsoglossError(code, '', { place });
  // The message already holds the place and the remedy.
  return Object.assign(error, { name, message, stack: stack ?? message });
}

export function workerStopped(reason: string): IsoglossError {
  return new IsoglossError('system', `A worker thread stopped in the middle of its work: ${reason}.`, {
    remedy: 'Try again with one thread, or with more memory.',
  });
}
