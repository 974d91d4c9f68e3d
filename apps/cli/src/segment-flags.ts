import { IsoglossError } from '@isogloss/core';
import { readLines } from '@isogloss/formats';
import type { SegmentSettings } from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import type { FlagSet, InputFlags, OutputFlags } from './options.js';
import { parseProbability } from './parse-values.js';

export interface SegmentFlags {
  readonly lines?: SegmentSettings['lines'];
  readonly abbreviations?: string;
  /** What that file holds. */
  readonly abbreviationList?: readonly string[];
  readonly segmentThreshold?: number;
  readonly anyOrder?: boolean;
  readonly keepUnpaired?: boolean;
  readonly dropRepeats?: boolean;
  readonly dropCopies?: boolean;
}

export const segmentFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Sentences:')
    .addOption(
      new Option('--lines <kind>', 'what a line of the documents is (default: auto)').choices([
        'auto',
        'paragraphs',
        'sentences',
        'wrapped',
      ]),
    )
    .option('--abbreviations <file>', 'more words whose dot ends no sentence, one on each line')
    .option(
      '--segment-threshold <p>',
      'the least probability of a pair of sentences (default: 0.5)',
      parseProbability,
    )
    .option('--any-order', 'find translated sentences wherever they stand, as in comparable documents')
    .option('--keep-unpaired', 'list the sentences that have no pair too, in their places')
    .option('--drop-repeats', 'list a pair of sentences only the first time')
    .option('--drop-copies', 'leave out sentences that are untranslated, in a menu, or without words')
    .hook('preAction', checkOrder)
    .hook('preAction', readAbbreviations);

/** Those of the flags above that were given, as they are typed. */
export function givenSegmentFlags(flags: SegmentFlags): string[] {
  const keys = [
    'lines',
    'abbreviations',
    'segmentThreshold',
    'anyOrder',
    'keepUnpaired',
    'dropRepeats',
    'dropCopies',
  ] as const;
  return keys
    .filter((key) => flags[key] !== undefined)
    .map((key) => `--${key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`);
}

export function segmentSettings(flags: SegmentFlags & OutputFlags): SegmentSettings {
  return {
    lines: flags.lines,
    abbreviations: flags.abbreviationList,
    threshold: flags.segmentThreshold,
    anyOrder: flags.anyOrder,
    keepUnpaired: flags.keepUnpaired || listsEverySentence(flags),
    dropRepeats: flags.dropRepeats,
    dropCopies: flags.dropCopies,
  };
}

function checkOrder(command: Command): void {
  const flags = command.opts<SegmentFlags & OutputFlags>();
  if (!flags.anyOrder || !listsEverySentence(flags)) return;
  throw new IsoglossError(
    'usage',
    'The formats ladder and vecalign follow both documents in order, so they cannot take --any-order.',
    {
      remedy: 'Use --format jsonl, whose rows have the numbers of their sentences.',
    },
  );
}

async function readAbbreviations(command: Command): Promise<void> {
  const { abbreviations: path, lines, encoding } = command.opts<SegmentFlags & InputFlags>();
  if (path === undefined) return;
  if (lines === 'sentences') {
    throw new IsoglossError(
      'usage',
      '--abbreviations has no effect with --lines sentences, which cuts no line.',
      {
        remedy: 'Leave out one of them.',
      },
    );
  }
  const words: string[] = [];
  for await (const line of readLines(path, { encoding })) words.push(...(line.match(/[^\s,;"]+/g) ?? []));
  command.setOptionValue('abbreviationList', words);
}

function listsEverySentence({ format, output = '' }: OutputFlags): boolean {
  const name =
    typeof format === 'object' ? format.name : (format ?? /\.(\w+)(\.gz)?$/.exec(output.toLowerCase())?.[1]);
  return name === 'ladder' || name === 'vecalign';
}
