import { type LearnOptions, learn, runChecks } from '@isogloss/cleaning';
import {
  bothSides,
  type Choice,
  type Context,
  type Registry,
  type ResolvedChoice,
  type Sides,
} from '@isogloss/core';
import { loadLanguageIdentifier } from '@isogloss/corpus';
import { counted } from '../../model/notes.js';
import type { Bench } from './judge-job.js';

/** With fewer pairs, few words come often enough to be learnt. */
const FEW_PAIRS = 300;
const TEXTS_IDENTIFIED = 100;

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
export async function prepareBench(
  sample: readonly Sides<string>[],
  { languages, checks }: Pick<Bench, 'languages' | 'checks'>,
  { registry, context, ...evidence }: Omit<LearnOptions, 'seed'> & { registry: Registry; context: Context },
): Promise<Bench> {
  const judging = { languages, checks: checks.map((check) => registry.create('check', check)) };
  const likely = sample.filter((pair) => runChecks(pair, judging).every(({ suspicion }) => suspicion < 0.9));
  if (likely.length < FEW_PAIRS && sample.length > 0 && evidence.dictionary === undefined) {
    context.note(
      `With ${counted(likely.length, 'pair')} to learn from, a wrong translation of the right length may pass. Clean it together with a larger memory, or give a --dictionary.`,
    );
  }
  const knowledge = learn(likely, { ...evidence, seed: context.seed });
  return { knowledge, languages, checks, labels: await labelsOf(likely, languages, context) };
}

/** If most of a side is in another language, the fault lies in how the sides are named, and not in each unit. */
async function labelsOf(
  sample: readonly Sides<string>[],
  languages: Sides<string>,
  { note }: Context,
): Promise<Bench['labels']> {
  const { identify, labelOf } = await loadLanguageIdentifier();
  return bothSides((side) => {
    const label = labelOf(languages[side]);
    const guesses = sample.slice(0, TEXTS_IDENTIFIED).flatMap((pair) => identify(pair[side]) ?? []);
    const sure = guesses.filter(({ isSure }) => isSure).map(({ language }) => language);
    const others = sure.filter((language) => language !== label);
    if (label === undefined || others.length <= Math.max(2, sure.length / 2)) return label;
    note(
      `Most ${side}s read as ${others.sort()[others.length >> 1]}, not ${languages[side]}. Check --langs, and its order.`,
    );
    return undefined;
  });
}
