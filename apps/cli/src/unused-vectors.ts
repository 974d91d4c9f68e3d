import { IsoglossError, type Side } from '@isogloss/core';
import type { VectorFlags } from './options.js';

/** Refuses a side's vectors where the command reads no documents of that side. */
export function refuseVectors(flags: VectorFlags, side: Side, reason: string): void {
  if (flags[`${side}Vectors`] === undefined) return;
  throw new IsoglossError('usage', `--${side}-vectors has no use here: ${reason}.`, {
    remedy: 'Leave it out.',
  });
}
