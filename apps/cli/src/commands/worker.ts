import { startWorker } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { redisOption, sharedFolderOption } from '../cluster-flags.js';
import { invoke } from '../invocation.js';
import { machineFlags, type RuntimeFlags, withFlags } from '../options.js';
import { wholeNumber } from '../parse-values.js';
import type { GuardedFlags } from '../path-flags.js';
import { onFirstSignal } from '../signals.js';

interface Flags extends Omit<RuntimeFlags, 'seed'>, GuardedFlags {
  readonly redis: string;
  readonly sharedFolder?: string;
  readonly lease?: number;
}

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('do the jobs of `run`, `align` and `clean` with --redis, one on each thread')
    .addOption(redisOption('where the jobs are queued').makeOptionMandatory())
    .addOption(sharedFolderOption())
    .option(
      '--lease <seconds>',
      'how long it may be silent before another takes over its jobs (default: 30)',
      wholeNumber(1),
    );
  withFlags(command, machineFlags)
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
        await new Promise(onFirstSignal);
        note('Finishing the jobs under way. A second interrupt leaves them to other workers.');
        await worker.close();
      }),
    );
}
