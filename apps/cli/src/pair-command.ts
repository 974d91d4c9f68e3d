import type { Pair, Table } from '@isogloss/core';
import type { Model } from '@isogloss/pipeline';
import type { Command } from 'commander';
import type { CommonFlags, Invocation } from './invocation.js';
import {
  inputFlags,
  outputFlags,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from './options.js';

// What the commands that put known pairs through a model have in common.

export interface PairFlags extends CommonFlags, VectorFlags {
  readonly model: string;
}

export function withPairFlags(command: Command): Command {
  return withFlags(command, outputFlags, inputFlags, vectorFlags, runtimeFlags);
}

export async function tabulatePairs(
  { openModel, pairs, write }: Invocation,
  paths: readonly string[],
  flags: PairFlags,
  tabulate: (model: Model, pairs: readonly Pair[]) => Promise<Table>,
): Promise<void> {
  const model = await openModel(flags.model);
  const all: Pair[] = [];
  for await (const pair of pairs(paths, model.languages, flags)) all.push(pair);
  await write(await tabulate(model, all));
}
