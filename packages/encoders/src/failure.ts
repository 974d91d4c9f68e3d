import { messageOf } from '@isogloss/core';

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
export function reasonOf(error: unknown): string {
  const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  return (cause?.message || cause?.code || messageOf(error)).replace(/\.$/, '');
}
