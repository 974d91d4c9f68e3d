import { messageOf } from '@isogloss/core';
import { proxy } from 'comlink';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { OnProgress } from '../tools.js';
import { Dialog } from './dialog.js';

interface Running {
  readonly title: string;
  /** Those that have begun, in order. */
  readonly stages: readonly string[];
  readonly share?: number;
}

export interface Task {
  /** Shows the work's progress, and a button that cancels it. Gives false if it was cancelled or failed. */
  run(title: string, work: (signal: AbortSignal, onProgress: OnProgress) => Promise<void>): Promise<boolean>;
  /** The dialog to show meanwhile, or after a failure. */
  readonly view: VNode | undefined;
}

export function useTask(): Task {
  const [running, setRunning] = useState<Running>();
  const [failure, setFailure] = useState<{ title: string; message: string }>();
  const current = useRef<AbortController>();
  const cancel = (): void => current.current?.abort();
  useEffect(() => cancel, []);

  const run: Task['run'] = async (title, work) => {
    current.current = new AbortController();
    const { signal } = current.current;
    const onProgress: OnProgress = (stage, done, total) =>
      setRunning(
        (now) =>
          now && {
            title,
            stages: [...now.stages.filter((other) => other !== stage), stage],
            share: total > 1 ? done / total : undefined,
          },
      );
    setRunning({ title, stages: [] });
    try {
      await work(signal, proxy(onProgress));
      return true;
    } catch (error) {
      if (!signal.aborted) setFailure({ title, message: messageOf(error) });
      return false;
    } finally {
      current.current = undefined;
      setRunning(undefined);
    }
  };

  if (failure !== undefined) {
    const view = (
      <Dialog
        key="failure"
        title={`${failure.title} failed`}
        action="Close"
        onClose={() => setFailure(undefined)}
      >
        <p role="alert">{failure.message}</p>
      </Dialog>
    );
    return { run, view };
  }
  const view = running && (
    <Dialog key="running" title={`${running.title}…`} action="Cancel" onClose={cancel}>
      <ol class="stages" aria-live="polite">
        {running.stages.map((stage) => (
          <li key={stage}>{stage}</li>
        ))}
      </ol>
      <progress
        key={running.share === undefined}
        aria-label={running.stages.at(-1) ?? running.title}
        value={running.share}
      />
    </Dialog>
  );
  return { run, view };
}
