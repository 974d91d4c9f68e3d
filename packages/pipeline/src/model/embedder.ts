import { type Embedded, sketchOf, type Vectors, type WeightedChannel } from '@isogloss/alignment';
import {
  type Batch,
  type Context,
  type Document,
  type Encoder,
  type FittedSignal,
  IsoglossError,
  type Matrix,
  type Registry,
  type ResolvedChoice,
  type Side,
  type Sides,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import type { EncoderRecord } from './encoding.js';

/** How text is read, and on what. */
export interface Setting {
  readonly languages: Sides<string>;
  readonly tokenizer: ResolvedChoice;
  readonly registry: Registry;
  readonly context: Context;
  readonly encoder?: Encoder;
  /** The encoder whose vectors the signals are fitted on. */
  readonly encodedBy?: EncoderRecord;
}

export interface ModelSignal {
  readonly choice: ResolvedChoice;
  readonly fitted: FittedSignal;
  /** One for each of its channels. */
  readonly weights: readonly number[];
}

export function batchOf(documents: readonly Document[], side: Side, setting: Setting): Batch {
  const tokenizer = setting.registry.configure('tokenizer', setting.tokenizer);
  return createBatch(documents, { language: setting.languages[side], tokenizer }, setting.context);
}

/** Turns documents into the vectors of the channels that have any weight. */
export class Embedder {
  readonly signals: readonly ModelSignal[];
  readonly setting: Setting;
  readonly channels: readonly WeightedChannel[];

  constructor(signals: readonly ModelSignal[], setting: Setting) {
    this.signals = signals.filter(({ weights }) => weights.some((weight) => weight > 0));
    this.setting = setting;
    this.channels = this.#weighted(({ fitted, weights }) =>
      fitted.channels.map((channel, c) => ({ ...channel, weight: weights[c] })),
    );
  }

  get choices(): ResolvedChoice[] {
    return this.signals.map(({ choice }) => choice);
  }

  /** Each channel's name for people, such as `lexicon.words`. Several signals have a channel `words`. */
  get labels(): string[] {
    return this.#weighted(({ choice, fitted }) =>
      fitted.channels.map(({ name }) => (name === choice.name ? name : `${choice.name}.${name}`)),
    );
  }

  embed(documents: readonly Document[], side: Side, withSketch = false): Embedded {
    return this.embedBatch(batchOf(documents, side, this.setting), side, withSketch);
  }

  embedBatch(batch: Batch, side: Side, withSketch = false): Embedded {
    const { context } = this.setting;
    const all = this.signals.map(({ choice, fitted }) =>
      finite(fitted.embed(batch, side, context), choice.name),
    );
    const vectors = this.#weighted((_, s) => all[s]);
    if (!withSketch) return { vectors };
    const short = this.#weighted(
      ({ fitted }, s) => fitted.sketch?.(all[s], side, context) ?? all[s].map(() => undefined),
    );
    return { vectors, sketch: sketchOf(this.channels, vectors, short) };
  }

  /** For each document, whether no channel has anything to say about its text. */
  blanks(vectors: Vectors): boolean[] {
    const products = vectors.filter((_, c) => this.channels[c].compare === undefined);
    return Array.from(
      { length: vectors[0].rows },
      (_, row) => products.length > 0 && products.every((matrix) => isZeroRow(matrix, row)),
    );
  }

  #weighted<T>(perChannel: (signal: ModelSignal, index: number) => readonly T[]): T[] {
    return this.signals.flatMap((signal, s) => perChannel(signal, s).filter((_, c) => signal.weights[c] > 0));
  }
}

function isZeroRow(matrix: Matrix, row: number): boolean {
  const [from, to] =
    matrix.kind === 'dense'
      ? [row * matrix.columns, (row + 1) * matrix.columns]
      : matrix.offsets.subarray(row, row + 2);
  return matrix.values.subarray(from, to).every((value) => value === 0);
}

function finite(matrices: Matrix[], signal: string): Matrix[] {
  for (const { values } of matrices) {
    // Zero times a finite number is zero, and times anything else NaN.
    let probe = 0;
    for (let at = 0; at < values.length; at++) probe += 0 * values[at];
    if (probe !== 0)
      throw new IsoglossError('plugin', `The signal "${signal}" gave a vector with NaN or Infinity in it.`);
  }
  return matrices;
}
