import { IsoglossError, type Link, otherSide, type Pair, SIDES, type Table } from '@isogloss/core';
import { compareLinks } from '@isogloss/evaluation';
import { readLinks } from '@isogloss/formats';
import type { Model } from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import { type Invocation, invoke, rounded } from '../invocation.js';
import { modelOption } from '../options.js';
import { type PairFlags, tabulatePairs, withPairFlags } from '../pair-command.js';
import { namesBeads, sentenceGoldTable } from '../sentence-gold.js';
import { refuseVectors } from '../unused-vectors.js';

type Flags = Omit<PairFlags, 'model'> & {
  readonly model?: string;
  readonly gold?: string;
  readonly sentences?: boolean;
};

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .description("measure a model on known pairs, or any aligner's result against them")
    .argument(
      '<files...>',
      'with --model, pairs of documents; with --gold, a result with a pair of ids in each row',
    )
    .addOption(modelOption())
    .addOption(new Option('--gold <file>', 'the true pairs of ids').conflicts('model'))
    .addOption(
      new Option(
        '--sentences',
        "the result and the gold are sentence alignments: hunalign's ladders, or Vecalign's beads",
      ).conflicts('model'),
    );
  withPairFlags(command).action((paths: string[], flags: Flags) =>
    invoke(flags, async (invocation) => {
      const { model, gold } = flags;
      if (model !== undefined) return tabulatePairs(invocation, paths, { ...flags, model }, retrievalTable);
      for (const side of SIDES) refuseVectors(flags, side, '--gold compares ids');
      if (gold !== undefined && paths.length === 1) {
        const tabulate = flags.sentences || [paths[0], gold].some(namesBeads) ? sentenceGoldTable : goldTable;
        return invocation.write(await tabulate(invocation, paths[0], gold));
      }
      throw new IsoglossError('usage', 'Give pairs with --model, or one result with --gold.');
    }),
  );
}

async function retrievalTable(model: Model, pairs: readonly Pair[]): Promise<Table> {
  const evaluation = await model.evaluate(pairs);
  return {
    columns: ['from', 'to', 'accuracy', 'mrr', 'pool'],
    rows: SIDES.map((side) => ({
      from: model.languages[side],
      to: model.languages[otherSide(side)],
      accuracy: rounded(evaluation[side].accuracy),
      mrr: rounded(evaluation[side].mrr),
      pool: evaluation.pool,
    })),
  };
}

async function goldTable({ reading, note }: Invocation, result: string, gold: string): Promise<Table> {
  const read = async (links: AsyncIterable<Link>): Promise<Link[]> => {
    const all: Link[] = [];
    for await (const link of links) all.push(link);
    return all;
  };
  const found = await read(readLinks(result, reading));
  const known = await read(readLinks(gold, { ...reading, format: undefined, columns: undefined }));
  const { precision, recall, f1, ...counts } = compareLinks(found, known);
  const turned = compareLinks(
    found,
    known.map(({ source, target }) => ({ source: target, target: source })),
  );
  if (turned.correct > 2 * counts.correct)
    note(
      `Warning: ${turned.correct} of ${turned.found} pairs are right the other way round. Are the sides swapped?`,
    );
  return {
    columns: ['precision', 'recall', 'f1', 'correct', 'found', 'gold'],
    rows: [{ precision: rounded(precision), recall: rounded(recall), f1: rounded(f1), ...counts }],
  };
}
