import { printable } from '@isogloss/formats';

/** Notes and progress, on standard error. */
export interface Terminal {
  note(message: string): void;
  progress(stage: string, done: number, total: number): void;
  close(): void;
}

const ignore = (): void => {};

export function openNotes(quiet: boolean): Terminal['note'] {
  return quiet ? ignore : (message) => void process.stderr.write(`${printable(message)}\n`);
}

export async function openTerminal(quiet: boolean): Promise<Terminal> {
  const note = openNotes(quiet);
  if (quiet || !process.stderr.isTTY) return { note, progress: ignore, close: ignore };
  const { SingleBar, Presets } = await import('cli-progress');
  // Line wrapping and the cursor are left alone, so that Ctrl-C leaves the terminal as it was.
  const bar = new SingleBar(
    { format: '{bar} {percentage}% {stage}', barsize: 24, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  const close = (): void => void (bar.isActive && bar.stop());
  return {
    note(message) {
      close();
      note(message);
    },
    progress(stage, done, total) {
      if (done >= total) return close();
      if (!bar.isActive) bar.start(total, done, { stage });
      bar.setTotal(total);
      bar.update(done, { stage });
    },
    close,
  };
}
