import { type LearnOptions, learn, runChecks } from '@isogloss/cleaning';
import type { Choice, Context, Registry, ResolvedChoice, Sides } from '@isogloss/core';
import { counted } from '../../model/notes.js';
import type { JudgeState } from './judge-job.js';
import { identifierFor, labelsOf } from './languages.js';

/** With fewer pairs, few words come often enough to be learnt. */
const FEW_PAIRS = 300;

/** Every check of the registry bar those that are skipped, with the options that were chosen for any. */
export function chooseChecks(
  registry: Registry,
  chosen: readonly Choice[],
  skipped: readonly string[],
): ResolvedChoice[] {
  const configured = chosen.map((choice) => registry.resolve('check', choice));
  for (const name of skipped) registry.get('check', name);
  return registry
    .list('check')
    .filter(({ name }) => !skipped.includes(name))
    .map(
      ({ name }) => configured.findLast((choice) => choice.name === name) ?? registry.resolve('check', name),
    );
}

/** Learns from those pairs of the sample in which the checks find nothing. */
export async function prepareJudge(
  sample: readonly Sides<string>[],
  { languages, checks }: Pick<JudgeState, 'languages' | 'checks'>,
  {
    registry,
    context,
    ...evidence
  }: Pick<LearnOptions, 'dictionary' | 'opinionsOf'> & { registry: Registry; context: Context },
): Promise<JudgeState> {
  const judging = { languages, checks: checks.map((check) => registry.create('check', check)) };
  const likely = sample.filter((pair) => runChecks(pair, judging).every(({ suspicion }) => suspicion < 0.9));
  if (likely.length < FEW_PAIRS && sample.length > 0 && evidence.dictionary === undefined) {
    context.note(
      `With ${counted(likely.length, 'pair')} to learn from, a wrong translation of the right length may pass. Clean it together with a larger memory, or give a --dictionary.`,
    );
  }
  const labels = await labelsOf(likely, languages, context);
  const knowledge = await learn(likely, {
    ...evidence,
    seed: context.seed,
    identify: await identifierFor(labels),
  });
  return { knowledge, languages, checks, labels };
}
