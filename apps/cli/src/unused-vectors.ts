import { IsoglossError, type Side } from '@isogloss/core';
import type { Model } from '@isogloss/pipeline';
import type { RuntimeFlags, VectorFlags } from './options.js';

/** Refuses a side's vectors where the command reads no documents of that side. */
export function refuseVectors(flags: VectorFlags, side: Side, reason: string): void {
  if (flags[`${side}Vectors`] === undefined) return;
  throw new IsoglossError('usage', `--${side}-vectors has no use here: ${reason}.`, {
    remedy: 'Leave it out.',
  });
}

/** A plugin's signal may read vectors under another name. */
export function noteUnusedVectors(
  flags: VectorFlags & RuntimeFlags,
  { signals }: Model,
  note: (message: string) => void,
): void {
  if ((flags.sourceVectors ?? flags.targetVectors) === undefined || flags.plugin !== undefined) return;
  if (signals.some(({ name }) => name === 'vectors')) return;
  note('The vectors are ignored: this model was trained without any, or gives them no weight.');
}
