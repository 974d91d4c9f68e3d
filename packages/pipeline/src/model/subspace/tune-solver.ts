import type { AnyPlugin, Configured, Context, Projection, Registry } from '@isogloss/core';
import { devQuality } from './choose-dimensions.js';
import type { SubspaceOptions } from './options.js';
import { type Solving, solve } from './solve.js';

export interface Trial {
  readonly solver: Configured<AnyPlugin<'solver'>>;
  /** The value of each option that is tuned. */
  readonly tuned: Readonly<Record<string, number>>;
}

/** The solver at each combination of the values to try, or just as it is given. Checks every value. */
export function planTrials({ solver, tune = {} }: SubspaceOptions, registry: Registry): Trial[] {
  const combinations = Object.entries(tune).reduce<Trial['tuned'][]>(
    (partial, [name, values]) => partial.flatMap((set) => values.map((value) => ({ ...set, [name]: value }))),
    [{}],
  );
  const given = registry.resolve('solver', solver);
  return combinations.map((tuned) => ({
    tuned,
    solver: registry.configure('solver', { ...given, ...tuned }),
  }));
}

/** The trial with the best MRR on the dev pairs, each at its own best dimensions. Of equals, the first. */
export function bestTrial(
  trials: readonly Trial[],
  solving: Omit<Solving, 'solver'>,
  registry: Registry,
  context: Context,
): Trial & { readonly projection: Projection } {
  const attempt = (trial: Trial) => {
    const notes: string[] = [];
    const quiet = { ...context, note: (message: string) => void notes.push(message) };
    const projection = solve({ ...solving, solver: trial.solver }, registry, quiet);
    const quality = trials.length > 1 ? devQuality(projection, solving.dev, context) : 0;
    return { ...trial, projection, notes, quality };
  };
  let best = attempt(trials[0]);
  for (const trial of trials.slice(1)) {
    const next = attempt(trial);
    if (next.quality > best.quality) best = next;
  }
  for (const message of best.notes) context.note(message);
  for (const [name, value] of Object.entries(best.tuned))
    context.note(`Chose ${name} = ${value} on the dev pairs.`);
  return best;
}
