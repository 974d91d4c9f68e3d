import { type Dictionary, parseOptions, type Sides, type Tokenizer, type Tokens, z } from '@isogloss/core';
import { LINE_KINDS } from './text/layout.js';

/** The options that are plain data, for a caller that checks them with its own. */
export const sentenceSettings = z.strictObject({
  threshold: z.number().min(0).max(1).default(0.5).describe('The least probability of a pair that is listed'),
  lines: z
    .enum(['auto', ...LINE_KINDS])
    .default('auto')
    .describe('What a line of the documents is'),
  abbreviations: z.array(z.string()).readonly().default([]).describe('Words whose dot ends no sentence'),
  anyOrder: z
    .boolean()
    .default(false)
    .describe('Find translated sentences wherever they stand in their documents'),
  keepUnpaired: z
    .boolean()
    .default(false)
    .describe('List the sentences that are in no pair, in their places'),
  dropRepeats: z.boolean().default(false).describe('List a pair of texts only the first time'),
  dropCopies: z
    .boolean()
    .default(false)
    .describe('Leave out pairs that are untranslated, in a menu, or without words'),
  passes: z
    .int()
    .min(1)
    .max(10)
    .default(8)
    .describe('The most passes; each learns from the pairs of the one before'),
});

export type SentenceSettings = z.input<typeof sentenceSettings>;

export interface SentenceOptions extends SentenceSettings {
  readonly languages?: Sides<string>;
  /** The default takes runs of letters, numbers, and single characters in scripts without spaces. */
  readonly tokenizer?: Tokenizer;
  /** Translations that are known beforehand. */
  readonly dictionary?: Dictionary;
  /** Gives more translations from the likely pairs of a pass, beside those that the aligner learns itself. */
  readonly learn?: (pairs: Sides<Tokens>) => Dictionary;
}

export type CheckedOptions = SentenceOptions &
  z.output<typeof sentenceSettings> & { readonly languages: Sides<string> };

export function checkOptions(options: SentenceOptions): CheckedOptions {
  const { languages = { source: '', target: '' }, tokenizer, dictionary, learn, ...settings } = options;
  return {
    ...parseOptions(sentenceSettings, settings, 'sentence alignment'),
    languages,
    tokenizer,
    dictionary,
    learn,
  };
}
