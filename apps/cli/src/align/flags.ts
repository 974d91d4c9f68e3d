import { statSync } from 'node:fs';
import { IsoglossError, type Sides } from '@isogloss/core';
import type { CommonFlags } from '../invocation.js';
import type { MethodFlags } from '../method-flags.js';
import type { VectorFlags } from '../options.js';
import type { SegmentFlags } from '../segment-flags.js';

export interface AlignFlags extends CommonFlags, MethodFlags, VectorFlags, SegmentFlags {
  readonly model?: string;
  readonly langs?: Sides<string>;
  readonly allPaired?: boolean;
  readonly threshold?: number;
  readonly pairs?: string;
  readonly saveModel?: string;
  readonly exact?: boolean;
  readonly segments?: boolean;
  readonly duplicates?: string;
  readonly report?: string;
  readonly groupBy?: 'host' | 'file';
  readonly work?: string;
}

/** Refuses now what would otherwise fail, or be ignored, after all the work. */
export function checkUsage(paths: Sides<string>, flags: AlignFlags): void {
  const format = typeof flags.format === 'object' ? flags.format.name : flags.format;
  const isBitext =
    format === undefined ? /\.tmx(\.gz)?$/i.test(flags.output ?? '') : ['tmx', 'parallel'].includes(format);
  const filtersSegments = (flags.segmentThreshold ?? flags.dropRepeats ?? flags.dropCopies) !== undefined;
  const faults = [
    [isBitext && !flags.segments, 'This format holds pairs of sentences.', 'Add --segments.'],
    [
      filtersSegments && !flags.segments,
      '--segment-threshold, --drop-repeats and --drop-copies are for sentences.',
      'Add --segments.',
    ],
    [
      flags.segments && (format === 'wmt16' || format === 'bitextor'),
      'This format holds pairs of documents.',
      'Leave out --segments.',
    ],
    [
      format === 'parallel' && flags.output === undefined,
      'This format is two files.',
      'Give the start of their names with --output.',
    ],
    [
      flags.work !== undefined && flags.groupBy === undefined,
      '--work keeps finished groups.',
      'Add --group-by.',
    ],
    [
      isOneStream(paths),
      'Standard input or a pipe can be read only once, so it cannot be both the sources and the targets.',
      'Save it to a file, and name that twice.',
    ],
  ] as const;
  for (const [applies, problem, remedy] of faults)
    if (applies) throw new IsoglossError('usage', problem, { remedy });
}

function isOneStream({ source, target }: Sides<string>): boolean {
  if ([source, target].every((path) => path === '-' || path === '/dev/stdin')) return true;
  try {
    const [first, second] = [statSync(source), statSync(target)];
    return first.isFIFO() && first.dev === second.dev && first.ino === second.ino;
  } catch {
    // The reader says what is wrong with a path.
    return false;
  }
}
