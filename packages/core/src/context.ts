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
  /** Refuses a step whose objects and strings would take `bytes` more than the engine's own heap has left. */
  ensureHeap?(bytes: number): void;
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

function inGibibytes(bytes: number): string {
  return `${(bytes / 2 ** 30).toPrecision(3)} GiB`;
}
