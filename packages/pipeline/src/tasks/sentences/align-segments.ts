import type { Choice, Dictionary, Sides } from '@isogloss/core';
import { learnDictionary } from '@isogloss/lexicon';
import { alignSentences, type SentenceSettings } from '@isogloss/segments';
import type { RunOptions } from '../../api/model.js';
import { collectPairs, type Many, type PairInput } from '../../inputs/documents.js';
import { checkKeys, type Keys, RUN_KEYS } from '../../inputs/option-keys.js';
import { counted } from '../../model/notes.js';
import { withDefaults } from '../../runtime/runtime.js';
import { languagesOf } from '../translation/sentence-pairs.js';

/** Weaker entries cost time and add nothing. */
export const LEXICON_SETTINGS = { minProbability: 0.02 } as const;

export type SegmentSettings = Pick<SentenceSettings, 'threshold' | 'dropRepeats' | 'dropCopies'>;

export interface SegmentOptions extends RunOptions, SegmentSettings {
  /** Language tags, such as `{ source: 'en', target: 'fr' }`. */
  readonly languages: Sides<string>;
  /** Joins the lexicon that is learnt from the documents themselves. */
  readonly dictionary?: Dictionary;
  /** The default is `words`, as for models. */
  readonly tokenizer?: Choice;
}

const KEYS: Keys<SegmentOptions> = {
  languages: true,
  dictionary: true,
  tokenizer: true,
  threshold: true,
  dropRepeats: true,
  dropCopies: true,
  ...RUN_KEYS,
};

/** A pair of sentences, as verbatim slices. `train` and `trainTranslator` take these as they are. */
export type Segment = Sides<string> & {
  /** The ids of its two documents. */
  readonly ids: Sides<string>;
  /** Where each slice starts in its document. */
  readonly starts: Sides<number>;
  /** The probability that the pair is right, given that its documents go together. */
  readonly score: number;
};

/** The pairs of sentences in pairs of documents, such as an alignment's `matches`, in the order of the text. */
export async function alignSegments(inputs: Many<PairInput>, options: SegmentOptions): Promise<Segment[]> {
  checkKeys('alignSegments', options, KEYS);
  const { registry, context, dictionary, threshold, dropRepeats, dropCopies } = withDefaults(options);
  const languages = languagesOf(options);
  const tokenizer = registry.create('tokenizer', options.tokenizer ?? 'words');
  const pairs = await collectPairs(inputs);
  const quiet = { ...context, note: () => {}, progress: () => {} };
  const found = alignSentences(
    pairs.map(({ source, target }) => ({ source: source.text, target: target.text })),
    {
      languages,
      tokenizer,
      dictionary,
      threshold,
      dropRepeats,
      dropCopies,
      learn: (sure) => learnDictionary(sure, LEXICON_SETTINGS, quiet),
    },
    context,
  );
  if (found.length === 0 && pairs.length > 0) {
    context.note(
      `No pair of sentences was found in ${counted(pairs.length, 'pair')} of documents. Either they do not ` +
        'translate each other line by line, or --segment-threshold or --drop-copies left all out.',
    );
  }
  return found.map(({ document, ...segment }) => ({
    ...segment,
    ids: { source: pairs[document].source.id, target: pairs[document].target.id },
  }));
}
