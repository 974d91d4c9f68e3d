import { inferFusion, UNCALIBRATED } from '@isogloss/alignment';
import {
  type Batch,
  bothSides,
  type Channel,
  type DenseMatrix,
  type Document,
  type ResolvedChoice,
  type Sides,
} from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import { url } from '@isogloss/signals';
import { sidesOf } from '../../inputs/documents.js';
import type { ModelSignal } from '../../model/embedder.js';
import { findMethod } from '../../model/methods/index.js';
import { resolveMethod } from '../../model/methods/method.js';
import { Scorer } from '../../model/scorer.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals, withWeights } from '../../model/training/fit-signals.js';
import type { Plan } from '../../model/training/train.js';
import { MOST_DEV_PAIRS } from '../../model/training/tune.js';
import { LEAST_PAIRS_TO_LEARN } from './lesson.js';

export interface Seed {
  readonly scorer: Scorer;
  /** sources × targets under that model. */
  readonly fused: DenseMatrix;
  /** The signals that need no pairs, and their channels' scores. */
  readonly fixed: { readonly signals: readonly ModelSignal[]; readonly scores: readonly DenseMatrix[] };
  /** The method's other signals. */
  readonly learners: readonly ResolvedChoice[];
}

/** A model from what needs no pairs, such as shared spelling and a dictionary, and from any known pairs. */
export function seedOn(
  dev: Sides<Batch>,
  known: readonly Sides<Document>[],
  { method, setting, dictionary }: Plan,
): Seed {
  const fit = (choices: readonly ResolvedChoice[], pairs: readonly Sides<Document>[] = []): Seed['fixed'] =>
    fitSignals(choices, { pairs: batchesOf(sidesOf(pairs), setting), dev, dictionary }, setting, dev);
  const own = fit(method.signals);
  const learners = method.signals.filter((choice) => !own.signals.some((signal) => signal.choice === choice));
  // The papers' methods cannot start from nothing, so they borrow the default method's start.
  const fixed = own.signals.length > 0 ? own : fit(resolveMethod(findMethod(), setting.registry).signals);
  const learnt = fit(
    learners.filter(({ name }) => known.length >= LEAST_PAIRS_TO_LEARN || name === url.name),
    known,
  );
  const signals = [...fixed.signals, ...learnt.signals];
  const scores = [...fixed.scores, ...learnt.scores];
  const { weights, hubness } = inferFusion(
    scores,
    signals.flatMap(({ fitted }) => fitted.channels),
  );
  const data = {
    method,
    signals: withWeights(signals, weights),
    hubness,
    calibration: UNCALIBRATED,
    references: bothSides((side) => dev[side].documents.slice(0, MOST_DEV_PAIRS)),
    trainingPairs: learnt.signals.length > 0 ? known.length : 0,
    devPairs: 0,
  };
  return { scorer: new Scorer(data, setting), fused: weightedSum(weights, scores), fixed, learners };
}

export function fixedChannels({ fixed }: Seed): Channel[] {
  return fixed.signals.flatMap(({ fitted }) => fitted.channels);
}
