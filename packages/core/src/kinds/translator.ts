import type { Context } from '../context.js';
import type { Dictionary, Sides, Tokens } from '../documents.js';
import type { State } from '../stored.js';

/**
 * Which words go together. Pair d has the links from `offsets[d]` to `offsets[d + 1]`, and link k joins
 * its source word `source[k]` with its target word `target[k]`. Positions count from 0 within the pair.
 */
export type WordLinks = Sides<Int32Array> & { readonly offsets: Int32Array };

/** Entry e translates phrase e of `source` as phrase e of `target`. Entries of one source are adjacent. */
export type PhraseTable = Sides<Tokens> & {
  /** The links inside each entry. */
  readonly links: WordLinks;
  /** How often each entry was seen. */
  readonly counts: Int32Array;
  readonly targetGivenSource: Float32Array;
  readonly sourceGivenTarget: Float32Array;
  /** The same two probabilities, estimated from the entry's words. */
  readonly lexicalTargetGivenSource: Float32Array;
  readonly lexicalSourceGivenTarget: Float32Array;
  /** The probability that the translation comes before that of the preceding source words. */
  readonly movesEarlier: Float32Array;
  /** The probability that it comes after that of the following source words. */
  readonly movesLater: Float32Array;
};

/** A sentence as normalised words and punctuation marks. */
export type Sentence = readonly string[];

/** Sentence pairs, and what word alignment has found in them. */
export interface TranslatorTraining {
  readonly pairs: Sides<Tokens>;
  /** For tuning. They took no part in the tables below, and may be empty. */
  readonly dev: Sides<readonly Sentence[]>;
  readonly dictionary: Dictionary;
  readonly links: WordLinks;
  /** Numbers its words as `pairs` does. */
  readonly phrases: PhraseTable;
}

/** Learns to translate sentences from the source language into the target language. */
export interface Translator {
  fit(training: TranslatorTraining, context?: Context): FittedTranslator;
  restore(state: State): FittedTranslator;
}

export interface FittedTranslator {
  /** A translation never depends on the other sentences. A word that training never saw is copied. */
  translate(sentences: readonly Sentence[], context?: Context): Sentence[];
  /** What it learnt, in a few figures for people to read. */
  describe?(): Readonly<Record<string, string | number>>;
  save(): State;
}
