import type { AssignedPair } from '@isogloss/alignment';
import {
  bothSides,
  type DenseMatrix,
  type Dictionary,
  type Document,
  type ResolvedChoice,
  type Sides,
  seededRandom,
} from '@isogloss/core';
import { zeros } from '@isogloss/linalg';
import { sidesOf } from '../../inputs/documents.js';
import type { Setting } from '../../model/encoder.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals } from '../../model/training/fit-signals.js';

const FOLDS = 4;

export interface CrossFitting {
  readonly choices: readonly ResolvedChoice[];
  readonly pool: Sides<readonly Document[]>;
  /** The pool's pairs that are taken for true. */
  readonly links: readonly AssignedPair[];
  /** Pairs from outside the pool, which every model may see. */
  readonly known: readonly Sides<Document>[];
  readonly dictionary?: Dictionary;
}

/**
 * sources × targets for each channel, where every score comes from a model that saw neither document;
 * otherwise early mistakes would confirm themselves. For each two folds, a model is fitted on the others.
 */
export function crossFittedScores(
  { choices, pool, links, known, dictionary }: CrossFitting,
  setting: Setting,
): DenseMatrix[] {
  const folds = foldsOf(pool, links, setting.context.seed + links.length);
  const quiet = { ...setting, context: { ...setting.context, note: () => {}, progress: () => {} } };
  const scores = new Map<string, DenseMatrix>();
  for (let first = 0; first < FOLDS; first++) {
    for (let second = first + 1; second < FOLDS; second++) {
      const isHeld = (fold: number): boolean => fold === first || fold === second;
      const rows = bothSides((side) =>
        pool[side].flatMap((_, row) => (isHeld(folds[side][row]) ? [row] : [])),
      );
      const held = batchesOf(
        bothSides((side) => rows[side].map((row) => pool[side][row])),
        quiet,
      );
      const seen = links
        .filter(({ source }) => !isHeld(folds.source[source]))
        .map((link) => bothSides((side) => pool[side][link[side]]));
      const training = {
        pairs: batchesOf(sidesOf([...known, ...seen]), quiet),
        dev: batchesOf(sidesOf([]), quiet),
        dictionary,
      };
      const { signals, scores: blocks } = fitSignals(choices, training, quiet, held);
      const keys = signals.flatMap(({ choice, fitted }) =>
        fitted.channels.map(({ name }) => `${choices.indexOf(choice)} ${name}`),
      );
      for (const [c, key] of keys.entries()) {
        const whole = scores.get(key) ?? zeros(pool.source.length, pool.target.length);
        scores.set(key, whole);
        place(whole, blocks[c], rows, folds, first, second);
      }
    }
  }
  return [...scores.values()];
}

/** Linked documents share a fold. */
function foldsOf(
  pool: Sides<readonly Document[]>,
  links: readonly AssignedPair[],
  seed: number,
): Sides<Int32Array> {
  const random = seededRandom(seed);
  const folds = bothSides((side) => random.permutation(pool[side].length).map((place) => place % FOLDS));
  for (const [p, place] of random.permutation(links.length).entries()) {
    folds.source[links[p].source] = place % FOLDS;
    folds.target[links[p].target] = place % FOLDS;
  }
  return folds;
}

/** Several models may score a pair within one fold. Just one does, so that all scores are equally noisy. */
function place(
  whole: DenseMatrix,
  block: DenseMatrix,
  rows: Sides<readonly number[]>,
  folds: Sides<Int32Array>,
  first: number,
  second: number,
): void {
  for (const [i, source] of rows.source.entries()) {
    const fold = folds.source[source];
    const ownsFold = (fold + 1) % FOLDS === first + second - fold;
    for (let j = 0; j < block.columns; j++) {
      const target = rows.target[j];
      if (ownsFold || folds.target[target] !== fold)
        whole.values[source * whole.columns + target] = block.values[i * block.columns + j];
    }
  }
}
