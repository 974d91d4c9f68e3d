import type { SegmentSettings } from '@isogloss/pipeline';
import type { FlagSet } from './options.js';
import { parseProbability } from './parse-values.js';

export interface SegmentFlags {
  readonly segmentThreshold?: number;
  readonly dropRepeats?: boolean;
  readonly dropCopies?: boolean;
}

export const segmentFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Sentences:')
    .option(
      '--segment-threshold <p>',
      'the least probability of a pair of sentences (default: 0.5)',
      parseProbability,
    )
    .option('--drop-repeats', 'list a pair of sentences only the first time')
    .option('--drop-copies', 'leave out sentences that are the same on both sides');

export function segmentSettings({
  segmentThreshold,
  dropRepeats,
  dropCopies,
}: SegmentFlags): SegmentSettings {
  return { threshold: segmentThreshold, dropRepeats, dropCopies };
}
