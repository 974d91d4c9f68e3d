import { rmSync } from 'node:fs';

// Files that are being written, and must not outlive the process. The listeners exist only while there are some.

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const drafts = new Set<string>();

export function trackDraft(path: string): void {
  if (drafts.size === 0) {
    process.on('exit', discardAll);
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  drafts.add(path);
}

/** Removes the draft, if it has not been renamed. */
export function discardDraft(path: string): void {
  rmSync(path, { force: true });
  drafts.delete(path);
  if (drafts.size > 0) return;
  process.off('exit', discardAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function discardAll(): void {
  for (const path of drafts) discardDraft(path);
}

/** A program with a listener of its own decides whether to exit. Otherwise the signal takes its usual course. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  discardAll();
  process.kill(process.pid, signal);
}
