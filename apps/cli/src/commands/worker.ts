import { startWorker } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { redisOption, sharedFolderOption } from '../cluster-flags.js';
import { invoke } from '../invocation.js';
import { type RuntimeFlags, runtimeFlags, withFlags } from '../options.js';
import { wholeNumber } from '../parse-values.js';

interface Flags extends RuntimeFlags {
  readonly redis: string;
  readonly sharedFolder?: string;
  readonly lease?: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('do the jobs of `run --redis` and `align --redis`, one on each thread')
    .addOption(redisOption('where the jobs are queued').makeOptionMandatory())
    .addOption(sharedFolderOption())
    .option(
      '--lease <seconds>',
      'how long it may be silent before another takes over its jobs (default: 30)',
      wholeNumber(1),
    );
  withFlags(command, runtimeFlags)
    .addHelpText(
      'after',
      '\nExample:\n  isogloss worker --redis redis://localhost:6379 --plugin ./jaccard.js',
    )
    .action((flags: Flags) =>
      invoke(flags, async ({ runtime, note }) => {
        const worker = await startWorker({
          ...runtime,
          redis: flags.redis,
          folder: flags.sharedFolder,
          leaseSeconds: flags.lease,
        });
        await firstSignal();
        note('Finishing the jobs under way. A second interrupt leaves them to other workers.');
        await worker.close();
      }),
    );
}

/** Afterwards a signal ends the process as usual. */
function firstSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}
