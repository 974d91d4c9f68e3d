import {
  checkPlugins,
  createJudge,
  type JudgeOptions,
  type Knowledge,
  type Verdict,
} from '@isogloss/cleaning';
import { createRegistry, type Job, type JobHost, type ResolvedChoice, type Sides } from '@isogloss/core';
import { loadLanguageIdentifier } from '@isogloss/corpus';
import { Keeper, type Sharing } from '../../jobs/shared-input.js';

export type Bench = {
  readonly knowledge: Knowledge;
  readonly languages: Sides<string>;
  readonly checks: readonly ResolvedChoice[];
  /** What the identifier calls each side's language, where it knows that language and agrees with the memory. */
  readonly labels: { readonly source?: string; readonly target?: string };
};

export type Batch = Sharing<Bench> & {
  readonly pairs: readonly Sides<string>[];
  readonly opinions?: readonly number[];
};

type Judge = ReturnType<typeof createJudge>;

const kept = new Keeper<Bench, Judge>();

/** Judges some units of a memory. The answer is null if this worker needs the bench first. */
export const judgeJob: Job<Batch, Verdict[] | null> = {
  module: import.meta.url,
  name: 'judgeJob',
  async run(batch, host) {
    const judge = await kept.get(batch, (bench) => seatJudge(bench, host));
    return judge === undefined ? null : batch.pairs.map((pair, at) => judge(pair, batch.opinions?.[at]));
  },
};

/** Lets go of what a memory taught, on this thread. */
export function dismissJudge(key: string): void {
  kept.forget(key);
}

async function seatJudge(
  { knowledge, languages, checks, labels }: Bench,
  { plugins }: JobHost,
): Promise<Judge> {
  const registry = createRegistry([...new Set([...checkPlugins, ...plugins])]);
  const identifier = (labels.source ?? labels.target) && (await loadLanguageIdentifier());
  const identify: JudgeOptions['identify'] = (text, side) => {
    const guess = identifier && labels[side] ? identifier.identify(text) : undefined;
    return guess && { isOwn: guess.language === labels[side], isSure: guess.isSure };
  };
  return createJudge(knowledge, {
    languages,
    identify,
    checks: checks.map((check) => registry.create('check', check)),
  });
}
