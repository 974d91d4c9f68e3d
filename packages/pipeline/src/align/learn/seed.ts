import { candidatesOf, inferCalibration, inferFusion } from '@isogloss/alignment';
import { bothSides, type DenseMatrix, type Document, type ResolvedChoice, type Sides } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import { sidesOf } from '../../inputs/documents.js';
import { findMethod } from '../../model/methods/index.js';
import { resolveMethod } from '../../model/methods/method.js';
import { Scorer } from '../../model/scorer.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals, withWeights } from '../../model/training/fit-signals.js';
import type { Plan } from '../../model/training/train.js';
import { MOST_DEV_PAIRS } from '../../model/training/tune.js';

/** Fewer known pairs than this teach the learning signals more noise than language. */
export const LEAST_PAIRS_TO_LEARN = 20;

/** What there is to start from. */
export interface Start extends Plan {
  /** Pairs that a reviewer accepted. */
  readonly known: readonly Sides<Document>[];
}

export interface Seed {
  readonly scorer: Scorer;
  /** sources × targets under that model. */
  readonly fused: DenseMatrix;
  /** The channels of the signals that need no pairs, which stay as they are in every round. */
  readonly fixed: readonly DenseMatrix[];
  /** The method's other signals. */
  readonly learners: readonly ResolvedChoice[];
}

/** A model from what needs no pairs, such as shared spelling and a dictionary, and from any known pairs. */
export function seedOn(
  pool: Sides<readonly Document[]>,
  { method, setting, dictionary, known }: Start,
  allPaired: boolean,
): Seed {
  const dev = batchesOf(pool, setting);
  const none = batchesOf(sidesOf([]), setting);
  const fromNothing = (choices: readonly ResolvedChoice[]): ReturnType<typeof fitSignals> =>
    fitSignals(choices, { pairs: none, dev, dictionary }, setting, dev);
  const own = fromNothing(method.signals);
  const learners = method.signals.filter((choice) => !own.signals.some((signal) => signal.choice === choice));
  // The papers' methods cannot start from nothing, so they borrow the default method's start.
  const unlearnt =
    own.signals.length > 0 ? own : fromNothing(resolveMethod(findMethod(), setting.registry).signals);
  const learnt =
    known.length < LEAST_PAIRS_TO_LEARN
      ? { signals: [], scores: [] }
      : fitSignals(
          learners,
          { pairs: batchesOf(sidesOf(known), setting), dev: none, dictionary },
          setting,
          dev,
        );
  const signals = [...unlearnt.signals, ...learnt.signals];
  const scores = [...unlearnt.scores, ...learnt.scores];
  const { weights, hubness } = inferFusion(
    scores,
    signals.flatMap(({ fitted }) => fitted.channels),
  );
  const fused = weightedSum(weights, scores);
  const calibration = inferCalibration(candidatesOf(fused, hubness), hubness, allPaired);
  const references = bothSides((side) => pool[side].slice(0, MOST_DEV_PAIRS));
  const data = {
    method,
    signals: withWeights(signals, weights),
    hubness,
    calibration,
    references,
    trainingPairs: learnt.signals.length > 0 ? known.length : 0,
    devPairs: 0,
  };
  return { scorer: new Scorer(data, setting), fused, fixed: unlearnt.scores, learners };
}
