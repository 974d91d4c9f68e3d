import type { TableRow } from '@isogloss/core';
import type { Explanation } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { invoke, rounded } from '../invocation.js';
import { modelOption } from '../options.js';
import { type PairFlags, tabulatePairs, withPairFlags } from '../pair-command.js';
import { wholeNumber } from '../parse-values.js';

export function addExplain(program: Command): void {
  const command = program
    .command('explain')
    .description("list the signals and word pairs behind each pair's score; a pair's rows add up to it")
    .argument('<pairs...>', 'a file of pairs, or two parallel files or folders')
    .addOption(modelOption().makeOptionMandatory())
    .option('--terms <n>', 'how many word pairs to list for each signal', wholeNumber(0), 5);
  withPairFlags(command).action((paths: string[], flags: PairFlags & { readonly terms: number }) =>
    invoke(flags, (invocation) =>
      tabulatePairs(invocation, paths, flags, async (model, pairs) => ({
        columns: ['id', 'signal', 'source_term', 'target_term', 'score'],
        rows: (await model.explain(pairs, { terms: flags.terms })).flatMap((explanation, p) =>
          rowsOf(pairs[p].id, explanation),
        ),
      })),
    ),
  );
}

/** A signal's row with no terms holds what its listed terms leave over. */
function rowsOf(id: string, { parts }: Explanation): TableRow[] {
  return parts.flatMap(({ name, score, terms }) => {
    const rest = { source: '', target: '', score: terms.reduce((left, term) => left - term.score, score) };
    return [...terms, rest].map((term) => ({
      id,
      signal: name,
      source_term: term.source,
      target_term: term.target,
      score: rounded(term.score),
    }));
  });
}
