import { isIsoglossError } from '@isogloss/core';
import { printable } from '@isogloss/formats';
import { CommanderError } from 'commander';
import { createProgram } from './program.js';

export { needsRelaunch, relaunch } from './relaunch.js';

const [DONE, FAILED, MISUSED] = [0, 1, 2];

/** Runs one command and returns its exit status. Only a fault of ours, never a user's, shows a stack trace. */
export async function main(words: readonly string[]): Promise<number> {
  // A reader that stops early, as `| head` does, is no fault. Results watch for other failures themselves.
  process.stdout.on('error', () => {});
  try {
    await createProgram().parseAsync(words, { from: 'user' });
    return Number(process.exitCode ?? DONE);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? DONE : MISUSED;
    if (error instanceof RangeError && /allocation failed/i.test(error.message)) {
      process.stderr.write(
        'error: The system has no more memory for this job. Allow it more, or split it.\n',
      );
      return FAILED;
    }
    if (!isIsoglossError(error)) throw error;
    process.stderr.write(`error: ${printable(error.message)}\n`);
    return error.code === 'usage' ? MISUSED : FAILED;
  }
}
