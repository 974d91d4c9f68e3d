import {
  bothSides,
  type Context,
  type Dictionary,
  defaultContext,
  ensureMemory,
  hashText,
  parseOptions,
  type Side,
  type Sides,
  type Tokenizer,
  type Tokens,
  z,
} from '@isogloss/core';
import { type Bitext, readBitext } from './bitext.js';
import { channelTo } from './channel.js';
import { type Entry, entriesOf, tokenized } from './entries.js';
import { isCopy, repeatKey } from './filters.js';
import { guessLogRatio } from './lengths.js';
import type { SentenceSpan } from './split-sentences.js';
import { addCounts, estimate, noCounts } from './steps.js';
import { type Aligned, alignmentTask } from './task.js';
import { trainingPairs } from './training-pairs.js';
import { plainTokenizer } from './words.js';

/** The passes before the last only learn, and stop at the document that brings them to this many sentences. */
const SENTENCES_TO_LEARN_FROM = 100_000;
/** Fewer sure pairs than this teach a lexicon nothing. */
const LEAST_TRAINING_PAIRS = 30;
const BYTES_PER_CHARACTER = 24;

const settingsSchema = z.strictObject({
  threshold: z.number().min(0).max(1).default(0.5).describe('The least probability of a pair that is listed'),
  dropRepeats: z.boolean().default(false).describe('List a pair of texts only the first time'),
  dropCopies: z.boolean().default(false).describe('Leave out pairs whose two sides are the same text'),
  passes: z.int().min(1).max(10).default(3).describe('Each pass learns from the pairs of the one before'),
});

export type SentenceSettings = z.input<typeof settingsSchema>;

export interface SentenceOptions extends SentenceSettings {
  readonly languages?: Sides<string>;
  /** The default takes runs of letters and digits, and single characters in scripts without spaces. */
  readonly tokenizer?: Tokenizer;
  /** Translations that are known beforehand. */
  readonly dictionary?: Dictionary;
  /** Learns translations from the surest pairs of a pass, such as `learnDictionary` of @isogloss/lexicon. */
  readonly learn?: (pairs: Sides<Tokens>) => Dictionary;
}

/** Each side is a slice of its document, of one to three sentences. */
export interface SentencePair extends Sides<string> {
  /** The position of its pair of documents among those given. */
  readonly document: number;
  /** Where each slice starts. */
  readonly starts: Sides<number>;
  /** The probability that the pair is right, given that its documents go together. */
  readonly score: number;
}

/** The pairs of sentences in pairs of documents, in the order of the documents and then of their text. */
export function alignSentences(
  documents: readonly Sides<string>[],
  options: SentenceOptions = {},
  context: Context = defaultContext,
): SentencePair[] {
  const {
    languages = { source: '', target: '' },
    tokenizer = plainTokenizer,
    dictionary,
    learn,
    ...settings
  } = options;
  const { threshold, dropRepeats, dropCopies, passes } = parseOptions(
    settingsSchema,
    settings,
    'sentence alignment',
  );
  const characters = documents.reduce((sum, { source, target }) => sum + source.length + target.length, 0);
  ensureMemory(
    BYTES_PER_CHARACTER * characters,
    'Aligning these sentences',
    'Give fewer documents at a time, or use --group-by.',
    context,
  );

  const order = contentOrder(documents);
  const bitext = readBitext(
    order.map((d) => documents[d]),
    languages,
    tokenizer,
  );
  const given =
    dictionary === undefined ? [] : entriesOf(tokenized(dictionary, languages, tokenizer, bitext), bitext);
  const pairs = runPasses(bitext, { given, learn, passes }, context).flatMap(({ beads }, d) =>
    beads.map(({ from, to, probability }): SentencePair => {
      const sentence = (side: Side, at: number): SentenceSpan =>
        bitext.sentences[side][bitext.texts[side].documents[d] + at];
      const starts = bothSides((side) => sentence(side, from[side]).start);
      const texts = bothSides((side) =>
        documents[order[d]][side].slice(starts[side], sentence(side, to[side] - 1).end),
      );
      return { document: order[d], ...texts, starts, score: probability };
    }),
  );
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  return pairs
    .sort((a, b) => a.document - b.document)
    .filter(
      (pair) =>
        pair.score >= threshold && !(dropCopies && isCopy(pair)) && (!dropRepeats || isNew(repeatKey(pair))),
    );
}

function contentOrder(documents: readonly Sides<string>[]): number[] {
  const keys = documents.map(({ source, target }) => hashText(source) * 2 ** 21 + (hashText(target) >>> 11));
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
}

interface Learning extends Pick<SentenceOptions, 'learn'> {
  readonly given: readonly Entry[];
  readonly passes: number;
}

function runPasses(bitext: Bitext, { given, learn, passes }: Learning, context: Context): Aligned[] {
  const { texts } = bitext;
  const all = texts.source.documents.length - 1;
  const enough = texts.source.documents.findIndex((sentences) => sentences >= SENTENCES_TO_LEARN_FROM);
  let parameters = estimate(noCounts(), guessLogRatio(texts));
  let entries = given;
  for (let pass = 1; ; pass++) {
    const count = pass === passes || enough < 0 ? all : enough;
    const channels = bothSides((side) => channelTo(side, bitext, entries));
    const onProgress = (done: number): void =>
      context.progress(`Aligning sentences, pass ${pass} of ${passes}`, done, count);
    const aligned = context.team.map(alignmentTask, { texts, channels, parameters }, count, { onProgress });
    if (pass === passes) return aligned;
    parameters = estimate(
      aligned.map(({ counts }) => counts).reduce(addCounts, noCounts()),
      parameters.logRatio,
    );
    if (learn === undefined) continue;
    const sure = trainingPairs(bitext, aligned);
    if (sure.source.offsets.length > LEAST_TRAINING_PAIRS)
      entries = [...given, ...entriesOf(learn(sure), bitext)];
  }
}
