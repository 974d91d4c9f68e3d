import { checkPlugins, createJudge, type Knowledge, type Verdict } from '@isogloss/cleaning';
import { createRegistry, type Job, type JobHost, type ResolvedChoice, type Sides } from '@isogloss/core';
import { Keeper, type Sharing } from '../../jobs/shared-input.js';
import { identifierFor, type Labels } from './languages.js';

export type JudgeState = {
  readonly knowledge: Knowledge;
  readonly languages: Sides<string>;
  readonly checks: readonly ResolvedChoice[];
  readonly labels: Labels;
};

export type Batch = Sharing<JudgeState> & {
  readonly pairs: readonly Sides<string>[];
  readonly opinions?: readonly number[];
};

type Judge = ReturnType<typeof createJudge>;

const kept = new Keeper<JudgeState, Judge>();

/** Judges some units of a memory. The answer is null if this worker needs the state first. */
export const judgeJob: Job<Batch, Verdict[] | null> = {
  module: import.meta.url,
  name: 'judgeJob',
  async run(batch, host) {
    const judge = await kept.get(batch, (state) => loadJudge(state, host));
    return judge === undefined ? null : batch.pairs.map((pair, at) => judge(pair, batch.opinions?.[at]));
  },
};

/** Lets go of what a memory taught, on this thread. */
export function unloadJudge(key: string): void {
  kept.forget(key);
}

async function loadJudge(
  { knowledge, languages, checks, labels }: JudgeState,
  { plugins }: JobHost,
): Promise<Judge> {
  const registry = createRegistry([...new Set([...checkPlugins, ...plugins])]);
  return createJudge(knowledge, {
    languages,
    identify: await identifierFor(labels),
    checks: checks.map((check) => registry.create('check', check)),
  });
}
