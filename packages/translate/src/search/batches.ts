import type { Context, Sentence, Task } from '@isogloss/core';
import { cutIntoPieces } from '../text/cut.js';
import type { Codec, Source } from './word-book.js';

/** The input of a task that works through sentences. */
export interface Batch<Model> {
  readonly model: Model;
  readonly sources: readonly Source[];
}

const SENTENCES_PER_BLOCK = 8;

/** The body of a task that runs `work` on each sentence of a block. */
export function eachSource<Output>(
  sources: readonly Source[],
  work: (source: Source, index: number) => Output,
): (block: number) => Output[] {
  return (block) => {
    const first = block * SENTENCES_PER_BLOCK;
    return sources.slice(first, first + SENTENCES_PER_BLOCK).map((source, k) => work(source, first + k));
  };
}

export function mapSources<Input extends Batch<unknown>, Output>(
  task: Task<Input, Output[]>,
  input: Input,
  stage: string,
  context: Context,
): Output[] {
  const total = input.sources.length;
  const onProgress = (done: number): void =>
    context.progress(stage, Math.min(total, done * SENTENCES_PER_BLOCK), total);
  return context.team.map(task, input, Math.ceil(total / SENTENCES_PER_BLOCK), { onProgress }).flat();
}

/** Translates sentences of any length by a function that takes short ones, as ids. */
export function translateInPieces(
  sentences: readonly Sentence[],
  codec: Codec,
  translate: (sources: Source[]) => Iterable<number>[],
): Sentence[] {
  const pieces = sentences.map(cutIntoPieces);
  const outputs = translate(pieces.flat().map(codec.encode));
  let next = 0;
  return pieces.map((own) => own.flatMap((piece) => codec.decode(outputs[next++], piece)));
}
