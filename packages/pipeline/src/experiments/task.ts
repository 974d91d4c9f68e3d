import type { Context, Dictionary, Metric, Pair, Registry, Sides, State, z } from '@isogloss/core';
import type { Split } from '@isogloss/evaluation';

/** One method on one split. `validation` is empty where the experiment sets none aside. */
export interface Cell extends Split<Pair> {
  /** What the task's `resolve` returned. */
  readonly settings: State;
  readonly languages: Sides<string>;
  readonly dictionary?: Dictionary;
  readonly registry: Registry;
  /** Has the cell's seed, and the cache of stages that cells share. */
  readonly context: Context;
}

export type CellOutput = State & {
  /** What was fitted or tuned, in a few figures that are recorded with the cell. */
  readonly details?: Readonly<Record<string, string | number>>;
};

/** One figure of one cell. */
export interface Measurement {
  readonly metric: string;
  /** Which part of the test it covers, such as a direction or a class. */
  readonly part?: string;
  readonly value: number;
  /**
   * Where `value` is a mean over the test pairs: what each one scored, in their order. Significance and
   * intervals are then taken over pairs. Otherwise they are taken over cells.
   */
  readonly items?: ArrayLike<number>;
}

export interface NamedMetric {
  readonly name: string;
  readonly metric: Metric;
}

/** What an experiment's `task` key selects: how a method is described, run and measured. */
export interface ExperimentTask<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Output extends CellOutput = CellOutput,
> {
  /** The keys of an entry under `methods`. An entry that is only a name stands for `{ method: name }`. */
  readonly settings: Shape;
  /** For a task that makes its own data. Its cells get no pairs. */
  readonly generatesData?: boolean;
  /** Rejects unknown names before any work starts, and writes out every default for the cell's cache key. */
  resolve(settings: z.output<z.ZodObject<Shape>>, registry: Registry): State;
  /** May run on another thread or machine, and may run twice. */
  run(cell: Cell): Output | Promise<Output>;
  /** `metrics` are the experiment's metrics of rank. A task that ranks nothing names its own. */
  measure(output: Output, metrics: readonly NamedMetric[]): Measurement[];
  /** For each metric of its own whose highest value is not the best: a function that is highest at the best. */
  readonly merits?: ReadonlyMap<string, (value: number) => number>;
}

/** Infers the types of a task's settings and output. */
export function defineTask<Shape extends z.ZodRawShape, Output extends CellOutput>(
  task: ExperimentTask<Shape, Output>,
): ExperimentTask {
  return task as unknown as ExperimentTask;
}
