import { IsoglossError, type Table } from '@isogloss/core';
import { compareBeads } from '@isogloss/evaluation';
import { readBeads } from '@isogloss/formats';
import { type Invocation, rounded } from './invocation.js';

export function namesBeads(path: string): boolean {
  return /\.(ladder|vecalign)(\.gz)?$/i.test(path);
}

/** Strict F1 of a sentence alignment. */
export async function sentenceGoldTable(
  { reading }: Invocation,
  result: string,
  gold: string,
): Promise<Table> {
  const [found, known] = [await readBeads(result, reading), await readBeads(gold, reading)];
  if (found.length !== known.length) {
    throw new IsoglossError(
      'input',
      `${result} has alignments for ${found.length} documents, and ${gold} for ${known.length}.`,
      {
        remedy: 'Give the same documents in the same order, with a blank line between one and the next.',
      },
    );
  }
  const { precision, recall, f1, f1All, ...counts } = compareBeads(found, known);
  return {
    columns: ['precision', 'recall', 'f1', 'f1_all', 'correct', 'found', 'gold'],
    rows: [
      {
        precision: rounded(precision),
        recall: rounded(recall),
        f1: rounded(f1),
        f1_all: rounded(f1All),
        ...counts,
      },
    ],
  };
}
