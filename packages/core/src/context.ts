import type { Backend } from './backend.js';
import { IsoglossError } from './errors.js';
import type { Stored } from './stored.js';
import { serialTeam, type Team } from './team.js';

/** What numerical code runs on. Neither part changes a result beyond rounding; the team changes none. */
export interface Compute {
  readonly team: Team;
  readonly backend?: Backend;
}

export interface Cache {
  /** The result of `compute`, which must depend on nothing but `inputs`. */
  stage<T extends Stored>(name: string, inputs: Stored, compute: () => T): T;
}

/** What a computation may use besides its arguments. */
export interface Context extends Compute {
  readonly seed: number;
  readonly cache: Cache;
  /** Bytes that the work may take. What would need more is refused beforehand. */
  readonly memory: number;
  /** Bytes that objects and strings may take, where the engine has a limit of its own for them. */
  readonly heap?: number;
  /** Tells the user, in a sentence, something that does not stop the work. */
  note(message: string): void;
  progress(stage: string, done: number, total: number): void;
}

/** One thread, seed 0, 4 GiB, no cache, silent. Spread it to change a part. */
export const defaultContext: Context = {
  team: serialTeam,
  seed: 0,
  memory: 4 * 2 ** 30,
  cache: { stage: (_name, _inputs, compute) => compute() },
  note: () => {},
  progress: () => {},
};

/** Refuses a step that would not fit, before it allocates. `what` starts the sentence. */
export function ensureMemory(bytes: number, what: string, remedy: string, { memory }: Context): void {
  if (bytes <= memory) return;
  throw new IsoglossError(
    'limit',
    `${what} would take about ${inGibibytes(bytes)} of memory, and the limit is ${inGibibytes(memory)}.`,
    { remedy },
  );
}

/** For work that outgrows the heap, whatever memory the machine has. `what` starts the sentence. */
export function heapExceeded(what: string, limit: number, advised: number): IsoglossError {
  const mebibytes = 1024 * Math.ceil(advised / 2 ** 30);
  return new IsoglossError(
    'limit',
    `${what} needs more memory than Node's heap limit of ${inGibibytes(limit)}.`,
    {
      remedy: `Split the job, or raise the limit: NODE_OPTIONS=--max-old-space-size=${mebibytes}`,
    },
  );
}

function inGibibytes(bytes: number): string {
  return `${(bytes / 2 ** 30).toPrecision(3)} GiB`;
}
