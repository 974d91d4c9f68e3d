import { fileURLToPath } from 'node:url';
import { type Pair, SIDES } from '@isogloss/core';
import { holdOutSplit } from '@isogloss/evaluation';
import { writeFileAtomic } from '@isogloss/formats';
import { type Match, train } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import { type MethodFlags, methodFlags, methodOf, subspaceFlags } from '../method-flags.js';
import { runtimeFlags, withFlags } from '../options.js';

const CORPUS = fileURLToPath(import.meta.resolve('#demo-corpus'));
const LANGUAGES = { source: 'en', target: 'es' };
const SAMPLES = 5;

export function addDemo(program: Command): void {
  const command = program
    .command('demo')
    .description('train on the bundled English-Spanish help pages, and align a held-out part');
  withFlags(command, methodFlags, subspaceFlags, runtimeFlags).action((flags: CommonFlags & MethodFlags) =>
    invoke(flags, async ({ run, pairs, dictionary, note }) => {
      const all: Pair[] = [];
      for await (const pair of pairs([CORPUS])) all.push(pair);
      const split = holdOutSplit(all, { test: 0.25, validation: 0.15, seed: run.context.seed });
      note(
        `Training on ${all.length - split.test.length} pairs of LibreOffice help pages, English and Spanish.`,
      );
      const options = {
        ...run,
        languages: LANGUAGES,
        method: await methodOf(flags, note),
        dictionary: await dictionary(flags, LANGUAGES),
      };
      const model = await train(split.train, { ...options, dev: split.validation });
      // The pages go in with no more than their text, and the ids serve only to mark the result.
      const [sources, targets] = SIDES.map((side) =>
        split.test.map((pair) => ({ id: pair.id, text: pair[side].text })),
      );
      const { matches } = await model.align(sources, targets, { allPaired: true });
      const right = matches.filter(({ source, target }) => source.id === target.id).length;
      const samples = matches.filter((_, at) => at % Math.ceil(matches.length / SAMPLES) === 0);
      const accuracy = ((100 * right) / split.test.length).toFixed(1);
      await writeFileAtomic(
        '-',
        `${samples.map(describe).join('\n')}\nAccuracy: ${accuracy}% (${right} of ${split.test.length} held-out pages found their translation)\n`,
      );
    }),
  );
}

function describe({ source, target, score }: Match): string {
  const opening = (text: string): string => `${text.replaceAll('\n', ' · ').slice(0, 70)}…`;
  return `${score.toFixed(2)}  en  ${opening(source.text)}\n      es  ${opening(target.text)}\n`;
}
