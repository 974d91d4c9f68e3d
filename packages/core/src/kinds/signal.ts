import type { Context } from '../context.js';
import type { Batch, Dictionary, Side, Sides } from '../documents.js';
import type { DenseMatrix, Matrix } from '../matrix.js';
import type { State } from '../stored.js';

/** Known pairs: document i of one batch goes with document i of the other. */
export interface Training {
  readonly pairs: Sides<Batch>;
  /** For choosing settings. The model learns its weights from these, so a signal must not fit them. */
  readonly dev: Sides<Batch>;
  readonly dictionary?: Dictionary;
}

/** A kind of evidence that two documents go together. */
export interface Signal {
  /** Undefined when the training data gives it nothing to work on, such as no dictionary. */
  fit(training: Training, context?: Context): FittedSignal | undefined;
  restore(state: State): FittedSignal;
}

/** One score of a signal. The model learns a weight for each. */
export interface Channel {
  readonly name: string;
  /**
   * For a score that is no dot product, such as a ratio of lengths: the score of one pair, from a row
   * of each side's dense vectors. Such a channel scores candidates, and never proposes them.
   */
  readonly compare?: (source: Float32Array, target: Float32Array) => number;
  /**
   * For a score that any string earns a little of. Search marks a hit that has only `spelling` (parts of words)
   * behind it, and drops one that has only `circumstantial` evidence, such as its topic or its length.
   */
  readonly evidence?: 'spelling' | 'circumstantial';
  /** For a score that was learnt elsewhere. A job with no pairs finds out how far to trust it, against all the others. */
  readonly pretrained?: boolean;
}

/** The part of a channel's score that a pair of terms accounts for. */
export interface Evidence {
  readonly channel: string;
  readonly source: string;
  readonly target: string;
  readonly score: number;
}

/** Maps a document of either language to vectors. The score of a pair is their dot product. */
export interface FittedSignal {
  readonly channels: readonly Channel[];
  /** A documents × features matrix for each channel. A row never depends on the rest of the batch. */
  embed(batch: Batch, side: Side, context?: Context): Matrix[];
  /**
   * For each channel, or undefined for one that needs none: a short vector for each document, whose
   * dot products approximate those of `vectors`. Large jobs find their candidates with these.
   */
  sketch?(vectors: readonly Matrix[], side: Side, context?: Context): (DenseMatrix | undefined)[];
  /** For each pair of documents, the term pairs behind its scores. They need not account for all of it. */
  explain?(pairs: Sides<Batch>, context?: Context): Evidence[][];
  /** What it learnt, in a few figures for people to read. */
  describe?(): Readonly<Record<string, string | number>>;
  save(): State;
}
