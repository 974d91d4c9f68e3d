import type { Command } from 'commander';
import { invoke, rounded } from '../invocation.js';
import { modelOption } from '../options.js';
import { type PairFlags, tabulatePairs, withPairFlags } from '../pair-command.js';

export function addScore(program: Command): void {
  const command = program
    .command('score')
    .description('score given pairs, as `search` would')
    .argument('<pairs...>', 'a file of pairs, or two parallel files or folders')
    .addOption(modelOption().makeOptionMandatory());
  withPairFlags(command).action((paths: string[], flags: PairFlags) =>
    invoke(flags, (invocation) =>
      tabulatePairs(invocation, paths, flags, async (model, pairs) => ({
        columns: ['id', 'score'],
        rows: (await model.score(pairs)).map((score, p) => ({ id: pairs[p].id, score: rounded(score) })),
      })),
    ),
  );
}
