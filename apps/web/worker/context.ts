import { type Context, defaultContext } from '@isogloss/core';
import type { OnProgress } from '@isogloss/report/editor';

const MILLISECONDS_BETWEEN_REPORTS = 100;

/** Each report is a message to the page, so only a new stage is passed on at once. */
export function contextFor(onProgress: OnProgress, notes: string[] = []): Context {
  let last = { stage: '', time: 0 };
  return {
    ...defaultContext,
    note: (message) => notes.push(withoutFlags(message)),
    progress(stage, done, total) {
      const time = performance.now();
      if (stage === last.stage && time - last.time < MILLISECONDS_BETWEEN_REPORTS) return;
      last = { stage, time };
      onProgress(stage, done, total);
    },
  };
}

/** A message without its advice on the command's flags, which the app does not have. */
export function withoutFlags(message: string): string {
  const [first, ...rest] = message.split(/(?<=\.) /);
  return [first, ...rest.filter((sentence) => !/(^|\s)--[a-z]/.test(sentence))].join(' ');
}
