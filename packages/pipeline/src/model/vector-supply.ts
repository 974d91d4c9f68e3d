import {
  bothSides,
  type Document,
  type Encoder,
  IsoglossError,
  type ResolvedChoice,
  type Side,
  type Sides,
} from '@isogloss/core';
import { vectors } from '@isogloss/signals';
import { sidesOf } from '../inputs/documents.js';
import type { Setting } from './embedder.js';
import { encodeBySentences, isSameProbe, recordOf } from './encoding.js';
import { modelRegistry } from './registry.js';

/** A stream is encoded this many documents at a time. */
const DOCUMENTS_AT_ONCE = 2048;

/** A third party's signal may read vectors under any name. */
export function readsVectors(signals: readonly ResolvedChoice[]): boolean {
  const builtIn = modelRegistry.list('signal').map(({ name }) => name);
  return signals.some(({ name }) => name === vectors.name || !builtIn.includes(name));
}

/** The setting in which these signals are to be fitted: with the record of its encoder, if they have use for one. */
export async function adoptEncoder(setting: Setting, signals: readonly ResolvedChoice[]): Promise<Setting> {
  const { encoder, context } = setting;
  if (encoder === undefined) return setting;
  if (readsVectors(signals)) return { ...setting, encodedBy: await recordOf(encoder, context) };
  context.note('The encoder is ignored by this method, which lacks the signal `vectors`.');
  return { ...setting, encoder: undefined };
}

/** An encoder cannot follow a job to another thread or machine. */
export function ensureNoEncoder({ encoder, encodedBy }: Setting): void {
  if ((encoder ?? encodedBy) === undefined) return;
  throw new IsoglossError('usage', 'Groups that wait on disk cannot be aligned with an encoder.', {
    remedy: 'Align them in memory: give --encoder without --work, or call `align` with `grouped: true`.',
  });
}

/** Gives the documents of one call the vectors of the setting's encoder, and says so if their own are of no use. */
export class VectorSupply {
  readonly #setting: Setting;
  readonly #encoder: Encoder | undefined;
  #ignoresOwn: boolean;

  private constructor(setting: Setting, encoder: Encoder | undefined, ignoresOwn: boolean) {
    this.#setting = setting;
    this.#encoder = encoder;
    this.#ignoresOwn = ignoresOwn;
  }

  /** Refuses any encoder but the one on record. `signals` are those that will read the documents. */
  static async open(setting: Setting, signals: readonly ResolvedChoice[]): Promise<VectorSupply> {
    const { encoder, encodedBy, context } = setting;
    if (encodedBy === undefined || !readsVectors(signals)) {
      if (encoder !== undefined)
        context.note(
          'The encoder is ignored by this model, which was trained without one or gives it no weight.',
        );
      return new VectorSupply(setting, undefined, !readsVectors(signals));
    }
    if (encoder === undefined || !isSameProbe((await recordOf(encoder, context)).probe, encodedBy.probe)) {
      const given = encoder === undefined ? 'none is given' : `${encoder.name} gives other vectors`;
      throw new IsoglossError(
        'usage',
        `The model was trained with the encoder ${encodedBy.name}, and ${given}.`,
        {
          remedy: 'Name that one with --encoder, with the options that it had then, or train again.',
        },
      );
    }
    return new VectorSupply(setting, encoder, false);
  }

  async documents<T extends Document>(documents: readonly T[], side: Side): Promise<readonly T[]> {
    const { languages, context } = this.#setting;
    const withOwn = documents.find(({ vector }) => vector !== undefined);
    if (withOwn !== undefined && this.#ignoresOwn) {
      context.note(
        'The vectors are ignored: this model or method has no use for them, or gives them no weight.',
      );
      this.#ignoresOwn = false;
    }
    if (this.#encoder === undefined) return documents;
    if (withOwn !== undefined) {
      throw new IsoglossError(
        'usage',
        `The ${side} document "${withOwn.id}" has a vector, and there is an encoder too.`,
        {
          remedy: 'Give one or the other.',
        },
      );
    }
    const texts = documents.map(({ text }) => text);
    const encoded = await encodeBySentences(this.#encoder, texts, languages[side], context);
    return documents.map((document, row) => ({ ...document, vector: encoded[row] }));
  }

  async pairs<T extends Sides<Document>>(pairs: readonly T[]): Promise<T[]> {
    const { source, target } = sidesOf(pairs);
    const encoded = {
      source: await this.documents(source, 'source'),
      target: await this.documents(target, 'target'),
    };
    return pairs.map((pair, row) => ({ ...pair, ...bothSides((side) => encoded[side][row]) }));
  }

  async *stream(documents: AsyncIterable<Document>, side: Side): AsyncGenerator<Document> {
    const waiting: Document[] = [];
    const most = this.#encoder === undefined ? 1 : DOCUMENTS_AT_ONCE;
    for await (const document of documents)
      if (waiting.push(document) === most) yield* await this.documents(waiting.splice(0), side);
    yield* await this.documents(waiting, side);
  }
}
