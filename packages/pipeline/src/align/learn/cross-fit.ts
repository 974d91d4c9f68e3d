import { bothSides, type DenseMatrix, type ResolvedChoice, type Sides, seededRandom } from '@isogloss/core';
import { zeros } from '@isogloss/linalg';
import { beginStage } from '../../inputs/run-options.js';
import type { ModelSignal } from '../../model/embedder.js';
import { fitSignals } from '../../model/training/fit-signals.js';
import type { Lesson, Rows } from './lesson.js';
import { NO_ROWS, type Reading } from './reading.js';

const FOLDS = 4;

/**
 * sources × targets for each channel, where every score comes from a model that saw neither document;
 * otherwise early mistakes would confirm themselves. For each two folds, a model is fitted on the others.
 */
export async function crossFittedScores(
  choices: readonly ResolvedChoice[],
  pools: Sides<Rows>,
  reading: Reading,
  links: readonly Sides<number>[],
  { setting, dictionary }: Lesson,
  round: number,
): Promise<Map<string, DenseMatrix>> {
  const pool = bothSides((side) => pools[side].documents);
  const folds = foldsOf(pools, links, setting.context.seed + round);
  const quiet = { ...setting, context: { ...setting.context, note: () => {}, progress: () => {} } };
  const scores = new Map<string, DenseMatrix>();
  for (let first = 0; first < FOLDS; first++) {
    for (let second = first + 1; second < FOLDS; second++) {
      await beginStage('Cross-fitting', setting.context);
      const isHeld = (fold: number): boolean => fold === first || fold === second;
      const rows = bothSides((side) =>
        pool[side].flatMap((_, row) => (isHeld(folds[side][row]) ? [row] : [])),
      );
      const pairs = reading.pairs(links.filter(({ source }) => !isHeld(folds.source[source])));
      const training = { pairs, dev: reading.select(NO_ROWS), dictionary };
      const { signals, scores: blocks } = fitSignals(choices, training, quiet, reading.select(rows));
      for (const [c, key] of channelKeys(signals, choices).entries()) {
        const whole = scores.get(key) ?? zeros(pool.source.length, pool.target.length);
        scores.set(key, whole);
        place(whole, blocks[c], rows, folds, first, second);
      }
    }
  }
  return scores;
}

/** Names that tell channels apart across fits, of which some may lack a signal. */
export function channelKeys(signals: readonly ModelSignal[], choices: readonly ResolvedChoice[]): string[] {
  return signals.flatMap(({ choice, fitted }) =>
    fitted.channels.map(({ name }) => `${choices.indexOf(choice)} ${name}`),
  );
}

/** Linked documents share a fold, and so do near-duplicates. */
function foldsOf(pools: Sides<Rows>, links: readonly Sides<number>[], seed: number): Sides<Int32Array> {
  const random = seededRandom(seed);
  const folds = bothSides((side) => random.permutation(pools[side].distinct).map((place) => place % FOLDS));
  for (const [p, place] of random.permutation(links.length).entries()) {
    folds.source[links[p].source] = place % FOLDS;
    folds.target[links[p].target] = place % FOLDS;
  }
  return bothSides((side) => pools[side].originals.map((original) => folds[side][original]));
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
