import { numbersCheck } from '@isogloss/cleaning';
import { type Pair, SIDES, type Side, type Sides } from '@isogloss/core';
import type { LineKind, SentenceSettings, TextAlignment, TranslationEvidence } from '@isogloss/segments';
import { counted } from '../../model/notes.js';

/** Documents of which less than this share lined up are named. */
const LITTLE = 0.5;
/** So are those with this many sentences, if each brings less log likelihood: unrelated texts can get as far by luck. */
const THIN = { sentences: 12, logRatio: 0.25 };
const MOST_NAMED = 5;

const LINES: Readonly<Record<LineKind, string>> = {
  paragraphs: 'paragraphs',
  sentences: 'sentences',
  wrapped: 'wrapped text',
};

/** What was guessed about a job's lines, and all that its pairs of sentences leave out. */
export function sentenceNotes(
  pairs: readonly Pair[],
  alignments: readonly TextAlignment[],
  languages: Sides<string>,
  { lines = 'auto', anyOrder, keepUnpaired, dropCopies }: SentenceSettings,
): string[] {
  const sum = (count: (alignment: TextAlignment) => number): number =>
    alignments.reduce((total, alignment) => total + count(alignment), 0);
  const unpaired = SIDES.map((side) => sum((alignment) => alignment.unpaired[side]));
  const [copies, repeats] = [sum(({ copies }) => copies), sum(({ repeats }) => repeats)];
  const doubtful = pairs.filter((_, d) => isDoubtful(alignments[d].evidence, anyOrder));
  const check = numbersCheck.create({});
  const withOtherNumbers = sum(
    ({ rows }) =>
      rows.filter((row) => hasOtherDigits(row) && Number(check.suspect(row, languages)) > 0.5).length,
  );
  const notes = [
    [
      lines === 'auto' && pairs.length > 0,
      `Lines were taken as ${SIDES.map((side) => `${linesOf(alignments, side)} in ${languages[side]}`).join(', and as ')}. --lines sets this.`,
    ],
    [
      doubtful.length > 0,
      `Warning: little lined up in ${counted(doubtful.length, 'pair')} of documents out of ${pairs.length.toLocaleString('en')}: ` +
        `${namesOf(doubtful)}. They may be no translations of each other, or only in part.` +
        (anyOrder ? '' : ' If their sentences stand in another order, add --any-order.'),
    ],
    [
      unpaired.some((count) => count > 0),
      `Left without a pair: ${SIDES.map((side, at) => `${counted(unpaired[at], 'sentence')} in ${languages[side]}`).join(' and ')}.` +
        (keepUnpaired ? '' : ' --keep-unpaired lists them.'),
    ],
    [
      copies > 0,
      `Untranslated, in a menu, or without words: ${counted(copies, 'pair')} of sentences` +
        (dropCopies ? ', left out.' : '. --drop-copies leaves them out.'),
    ],
    [
      withOtherNumbers > 0,
      `The numbers differ in ${counted(withOtherNumbers, 'pair')} of sentences, whatever the score. isogloss clean finds such pairs.`,
    ],
    [repeats > 0, `Left out as repeats: ${counted(repeats, 'pair')} of sentences.`],
    [
      pairs.length > 0 && sum(({ rows }) => rows.length) === 0,
      `No pair of sentences was found in ${counted(pairs.length, 'pair')} of documents. Either they do not ` +
        'translate each other sentence by sentence, or --segment-threshold or --drop-copies left all out.',
    ],
  ] as const;
  return notes.flatMap(([applies, note]) => (applies ? [note] : []));
}

/** A quick test that spares most pairs the check of their numbers. */
function hasOtherDigits(pair: Sides<string>): boolean {
  const [source, target] = SIDES.map((side) => pair[side].match(/\p{Nd}+/gu)?.join());
  return source !== undefined && target !== undefined && source !== target;
}

function isDoubtful(
  { probability, coverage, logRatio, sentences }: TranslationEvidence,
  anyOrder = false,
): boolean {
  const count = sentences.source + sentences.target;
  if (count === 0) return false;
  // Of comparable documents, little is expected to line up.
  if (anyOrder) return probability < LITTLE;
  return probability * coverage < LITTLE || (count >= THIN.sentences && logRatio < THIN.logRatio * count);
}

function linesOf(alignments: readonly TextAlignment[], side: Side): string {
  const counts = new Map<LineKind, number>();
  for (const { lines } of alignments) counts.set(lines[side], (counts.get(lines[side]) ?? 0) + 1);
  return [...counts]
    .map(([kind, count]) => LINES[kind] + (counts.size > 1 ? ` (${counted(count, 'document')})` : ''))
    .join(' or ');
}

function namesOf(pairs: readonly Pair[]): string {
  const names = pairs
    .slice(0, MOST_NAMED)
    .map(({ source, target }) => (source.id === target.id ? source.id : `${source.id} with ${target.id}`));
  return names.join(', ') + (pairs.length > MOST_NAMED ? ', …' : '');
}
