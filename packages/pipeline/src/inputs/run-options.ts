import type { Context, Encoder, Registry } from '@isogloss/core';

/** What a model runs with. */
export interface RunOptions {
  /** The plugins that methods and models may name. The default holds the built-in ones. */
  readonly registry?: Registry;
  /** Threads, seed, notes and progress. `openRuntime` makes one. */
  readonly context?: Context;
}

export interface EncoderOptions {
  /** A pretrained encoder, as one more signal. `openEncoder` makes one. A model needs the one that it was trained with. */
  readonly encoder?: Encoder;
}

export interface AbortOptions {
  /** Stops the call, which then rejects with the signal's reason. It is seen whenever progress is reported. */
  readonly signal?: AbortSignal;
}

/** Runs work in a context that stops it. Whatever keeps that context, as a model does, outlives the signal. */
export async function abortable<T>(
  context: Context,
  signal: AbortSignal | undefined,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  if (signal === undefined) return work(context);
  signal.throwIfAborted();
  let isRunning = true;
  const progress: Context['progress'] = (...report) => {
    context.progress(...report);
    if (isRunning) signal.throwIfAborted();
  };
  try {
    return await work({ ...context, progress });
  } finally {
    isRunning = false;
  }
}

const MILLISECONDS_BETWEEN_PAUSES = 50;
let lastPause = 0;

/** Gives the event loop a turn, as timers and messages are what abort a call. */
export async function giveWay(): Promise<void> {
  if (performance.now() - lastPause < MILLISECONDS_BETWEEN_PAUSES) return;
  await new Promise((resolve) => setTimeout(resolve));
  lastPause = performance.now();
}

export async function beginStage(stage: string, context: Context): Promise<void> {
  await giveWay();
  context.progress(stage, 0, 1);
}
