import { statSync } from 'node:fs';
import { type Choice, IsoglossError } from '@isogloss/core';
import type { PairKind } from '@isogloss/pipeline';
import type { CommonFlags } from '../invocation.js';
import { ensureLanguagesGiven, type LanguageCheckFlags, listOf } from '../language-flags.js';
import type { MethodFlags } from '../method-flags.js';
import type { VectorFlags } from '../options.js';
import { givenSegmentFlags, type SegmentFlags } from '../segment-flags.js';

export interface AlignFlags extends CommonFlags, MethodFlags, VectorFlags, SegmentFlags, LanguageCheckFlags {
  readonly model?: string;
  readonly allPaired?: boolean;
  readonly threshold?: number;
  readonly pairs?: string;
  readonly saveModel?: string;
  readonly exact?: boolean;
  readonly expect?: PairKind;
  readonly matcher?: Choice;
  readonly segments?: boolean;
  readonly duplicates?: string;
  readonly report?: string;
  readonly groupBy?: 'host' | 'file';
  readonly work?: string;
}

const FOR_TWO_LANGUAGES = [
  'dictionary',
  'pairs',
  'report',
  'duplicates',
  'saveModel',
  'groupBy',
  'sourceVectors',
  'targetVectors',
] as const;
const BILINGUAL_FORMAT = /\.(xliff|xlf|po|parallel|bars|wmt16|bitextor)(\.gz)?$/i;

/** Refuses now what would otherwise fail, or be ignored, after all the work. */
export function checkUsage(paths: readonly string[], flags: AlignFlags): void {
  const areGiven = flags.langs !== undefined || flags.model !== undefined;
  ensureLanguagesGiven(areGiven, flags);
  const count = flags.langs ? listOf(flags.langs).length : areGiven ? 2 : Math.max(2, paths.length);
  const forTwo = FOR_TWO_LANGUAGES.find((flag) => flags[flag] !== undefined);
  const format = typeof flags.format === 'object' ? flags.format.name : flags.format;
  const isBitext =
    format === undefined ? /\.tmx(\.gz)?$/i.test(flags.output ?? '') : ['tmx', 'parallel'].includes(format);
  const [forSentences] = givenSegmentFlags(flags);
  const faults = [
    [
      paths.length > 2 && paths.length !== count,
      `There are ${paths.length} files or folders for ${count} languages.`,
      'Give one for each language, or one that has them all, such as the folder of a crawl in several files.',
    ],
    [
      paths.length < count && !flags.languageCheck,
      'Languages that share a file or folder must be told apart.',
      'Give each its own, or leave out --no-language-check.',
    ],
    [
      paths.length === 1 && (flags.sourceVectors ?? flags.targetVectors) !== undefined,
      'Vectors go by the rows of each side.',
      'Give the sources and the targets apart.',
    ],
    [
      flags.groupBy !== undefined && !areGiven,
      '--group-by needs the languages.',
      'Give --langs, or --model.',
    ],
    [
      count > 2 && forTwo !== undefined,
      `--${forTwo?.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)} is for two languages.`,
      'Align each language with the source by itself.',
    ],
    [
      count > 2 && BILINGUAL_FORMAT.test(format === undefined ? (flags.output ?? '') : `.${format}`),
      'This format holds two languages.',
      'Write TMX, or a table such as TSV or XLSX.',
    ],
    [isBitext && !flags.segments, 'This format holds pairs of sentences.', 'Add --segments.'],
    [forSentences !== undefined && !flags.segments, `${forSentences} is for sentences.`, 'Add --segments.'],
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
      paths.length > 1 && isOneStream(paths[0], paths[1]),
      'Standard input or a pipe can be read only once, so it cannot be both the sources and the targets.',
      'Save it to a file, and name that twice.',
    ],
  ] as const;
  for (const [applies, problem, remedy] of faults)
    if (applies) throw new IsoglossError('usage', problem, { remedy });
}

function isOneStream(source: string, target: string): boolean {
  if ([source, target].every((path) => path === '-' || path === '/dev/stdin')) return true;
  try {
    const [first, second] = [statSync(source), statSync(target)];
    return first.isFIFO() && first.dev === second.dev && first.ino === second.ino;
  } catch {
    // The reader says what is wrong with a path.
    return false;
  }
}
