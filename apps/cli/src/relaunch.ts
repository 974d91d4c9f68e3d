import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { machineLimits } from '@isogloss/threads';

/** V8 checks WebAssembly's bounds by reserving 10 GiB around each memory, unless it is started with this. */
const WITHOUT_GUARD_REGIONS = '--disable-wasm-trap-handler';

/** Whether `ulimit -v` is set, as batch schedulers set it, and this process was not started for that. */
export function needsRelaunch(): boolean {
  if (process.platform !== 'linux') return false;
  if ([...process.execArgv, process.env.NODE_OPTIONS].join(' ').includes(WITHOUT_GUARD_REGIONS)) return false;
  return Number.isFinite(machineLimits().addressSpace);
}

/** Runs the same command in a process that reserves little, and ends as that one does. */
export async function relaunch(): Promise<number> {
  const words = process.argv.slice(1);
  const child = spawn(process.execPath, [WITHOUT_GUARD_REGIONS, ...process.execArgv, ...words], {
    stdio: descriptorsFor(words),
    // glibc would reserve 64 MiB for each thread.
    env: { MALLOC_ARENA_MAX: '2', ...process.env },
  });
  const forward = (signal: NodeJS.Signals): void => {
    // A terminal sends its interrupt to both processes, and a second one means "stop now".
    if (signal !== 'SIGINT' || !process.stderr.isTTY) child.kill(signal);
  };
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.on(signal, forward);
  const [status, signal] = await once(child, 'exit');
  for (const each of signals) process.off(each, forward);
  if (signal !== null) process.kill(process.pid, signal);
  return status ?? 1;
}

/** The standard streams, and the pipes that a shell names for `<(…)`. */
function descriptorsFor(words: readonly string[]): (number | 'ignore')[] {
  const named = words
    .flatMap((word) => /\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(word)?.[1] ?? [])
    .map(Number);
  const open = [0, 1, 2, ...named.filter((descriptor) => existsSync(`/dev/fd/${descriptor}`))];
  return Array.from({ length: Math.max(...open) + 1 }, (_, at) => (open.includes(at) ? at : 'ignore'));
}
