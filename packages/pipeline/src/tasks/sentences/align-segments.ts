import { type Choice, type Dictionary, defaultContext, type Sides } from '@isogloss/core';
import { alignTexts, alignTextsWith, type SentenceRow, type SentenceSettings } from '@isogloss/segments';
import { collectPairs, type Many, type PairInput } from '../../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import {
  type AbortOptions,
  abortable,
  type EncoderOptions,
  type RunOptions,
} from '../../inputs/run-options.js';
import { encodeTexts } from '../../model/encoding.js';
import { modelRegistry } from '../../model/registry.js';
import { languagesOf } from '../translation/sentence-pairs.js';
import { markupFinder } from './markup.js';
import { sentenceNotes } from './notes.js';

/** Weaker entries cost time and add nothing. */
export const LEXICON_SETTINGS = { minProbability: 0.02 } as const;

export type SegmentSettings = Omit<SentenceSettings, 'passes'>;

export interface SegmentOptions extends RunOptions, EncoderOptions, AbortOptions, SegmentSettings {
  /** Language tags, such as `{ source: 'en', target: 'fr' }`. */
  readonly languages: Sides<string>;
  /** Joins the lexicon that is learnt from the documents themselves. */
  readonly dictionary?: Dictionary;
  /** The default, `words`, stands for the aligner's own tokens, which are words and marks. */
  readonly tokenizer?: Choice;
}

const KEYS: Keys<SegmentOptions> = {
  languages: true,
  dictionary: true,
  tokenizer: true,
  encoder: true,
  threshold: true,
  lines: true,
  abbreviations: true,
  anyOrder: true,
  keepUnpaired: true,
  dropRepeats: true,
  dropCopies: true,
  signal: true,
  ...RUN_KEYS,
};

/** A pair of sentences. `train` and `trainTranslator` take these as they are. */
export type Segment = Sides<string> &
  Pick<SentenceRow, 'starts' | 'score'> &
  Partial<Pick<SentenceRow, 'ends' | 'sentences'>> & {
    /** The ids of its two documents. */
    readonly ids: Sides<string>;
    /** Each text with its inline codes, as in TMX, if its document has `marks` there. */
    readonly markup?: Sides<string | undefined>;
  };

/** The pairs of sentences in pairs of documents, such as an alignment's `matches`, in the order of the text. */
export async function alignSegments(
  inputs: Many<PairInput>,
  options: SegmentOptions,
): Promise<(Segment & SentenceRow)[]> {
  checkKeys('alignSegments', options, KEYS);
  const {
    registry = modelRegistry,
    context = defaultContext,
    encoder,
    tokenizer: choice = 'words',
  } = options;
  const { dictionary, threshold, lines, abbreviations, anyOrder, keepUnpaired, dropRepeats, dropCopies } =
    options;
  const settings = { threshold, lines, abbreviations, anyOrder, keepUnpaired, dropRepeats, dropCopies };
  const languages = languagesOf(options);
  const tokenizer =
    registry.resolve('tokenizer', choice).name === 'words' ? undefined : registry.create('tokenizer', choice);
  const pairs = await collectPairs(inputs);
  const texts = pairs.map(({ source, target }) => ({ source: source.text, target: target.text }));
  const reading = { ...settings, languages, tokenizer, dictionary };
  const alignments = await abortable(context, options.signal, async (stopping) =>
    encoder === undefined
      ? alignTexts(texts, reading, stopping)
      : alignTextsWith((sentences) => encodeTexts(encoder, sentences, stopping), texts, reading, stopping),
  );
  for (const note of sentenceNotes(pairs, alignments, languages, settings)) context.note(note);
  return alignments.flatMap(({ rows }, d) => {
    const ids = { source: pairs[d].source.id, target: pairs[d].target.id };
    const markupOf = (pairs[d].source.marks ?? pairs[d].target.marks) && markupFinder(pairs[d]);
    return rows.map((row) => ({ ...row, ids, ...(markupOf && { markup: markupOf(row) }) }));
  });
}
