import type { Backend } from './backend.js';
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
  /** Tells the user, in a sentence, something that does not stop the work. */
  note(message: string): void;
  progress(stage: string, done: number, total: number): void;
}

/** One thread, seed 0, no cache, silent. Spread it to change a part. */
export const defaultContext: Context = {
  team: serialTeam,
  seed: 0,
  cache: { stage: (_name, _inputs, compute) => compute() },
  note: () => {},
  progress: () => {},
};
