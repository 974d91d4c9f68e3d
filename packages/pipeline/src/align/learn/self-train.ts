import {
  type AssignedPair,
  type Assignment,
  assign,
  candidatesOf,
  type Hubness,
  inferCalibration,
  refineFusion,
} from '@isogloss/alignment';
import type { DenseMatrix, Document, Sides } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import type { Scorer } from '../../model/scorer.js';
import type { AlignmentJob } from '../alignment.js';
import { crossFittedScores } from './cross-fit.js';
import { LEAST_PAIRS_TO_LEARN, type Start, seedOn } from './seed.js';

/** The share of the pairs that each round trains on, the surest first. */
const SHARES = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.9];
/** A job is easy when this share of its pairs is all but certain. */
const EASY_SHARE = 0.4;
const LEAST_GAIN = 0.01;
const FAINT_SHARE = 0.2;
const TRUSTED = 0.1;

interface Scored {
  /** sources × targets */
  readonly scores: DenseMatrix;
  readonly hubness: Hubness;
}

export interface SelfTrained {
  readonly assignment: Assignment;
  /** The pairs that are likely enough to train a model on. */
  readonly trusted: readonly AssignedPair[];
  /** The model that it started from. */
  readonly seed: Scorer;
}

/**
 * Aligns, trains on the surest pairs, and aligns again. Undefined when nothing links the two sides.
 * Where the pool holds the best pairs of a larger job, `pickedFrom` gives the sizes to judge them by.
 */
export function selfTrain(
  pool: Sides<readonly Document[]>,
  start: Start,
  job: AlignmentJob,
  pickedFrom?: Sides<number>,
): SelfTrained | undefined {
  const { setting, known, dictionary } = start;
  const seed = seedOn(pool, start, job.allPaired);
  const assignBy = ({ scores, hubness }: Scored, allPaired: boolean, among?: Sides<number>): Assignment => {
    const candidates = { ...candidatesOf(scores, hubness), pickedFrom: among };
    return assign(candidates, {
      hubness,
      calibration: inferCalibration(candidates, hubness, allPaired),
      matcher: setting.registry.create('matcher', 'flow'),
      allPaired,
      isForbidden: (source, target) => job.review.isRejected(pool.source[source], pool.target[target]),
    });
  };
  let scored: Scored = { scores: seed.fused, hubness: seed.scorer.data.hubness };
  let assignment = assignBy(scored, job.allPaired);
  for (const [round, share] of SHARES.entries()) {
    setting.context.progress('Self-training', round, SHARES.length);
    const before = assignment.links;
    const links = before.slice(0, Math.max(Math.round(share * before.length), countCertain(before)));
    if (links.length < LEAST_PAIRS_TO_LEARN) continue;
    const scores = [
      ...seed.fixed,
      ...crossFittedScores({ choices: seed.learners, pool, links, known, dictionary }, setting),
    ];
    const mates = new Int32Array(pool.source.length).fill(-1);
    for (const { source, target } of links) mates[source] = target;
    const { weights, hubness } = refineFusion(scores, mates);
    scored = { scores: weightedSum(weights, scores), hubness };
    assignment = assignBy(scored, job.allPaired);
    if (isSettled(before, assignment.links)) break;
  }
  setting.context.progress('Self-training', SHARES.length, SHARES.length);
  // The user's word that all are paired is no evidence that we can tell which.
  const unaided = job.allPaired ? assignBy(scored, false) : assignment;
  if (known.length < LEAST_PAIRS_TO_LEARN && !standsOut(unaided.links)) return undefined;
  // Where few pairs stand out, taking all mates to be among those that do would overrate them.
  if (expectedRight(unaided.links) < FAINT_SHARE * unaided.links.length) assignment = unaided;
  return {
    assignment: pickedFrom === undefined ? assignment : assignBy(scored, job.allPaired, pickedFrom),
    trusted: assignment.links.filter(({ probability }) => probability > TRUSTED),
    seed: seed.scorer,
  };
}

function expectedRight(links: readonly AssignedPair[]): number {
  return links.reduce((sum, { probability }) => sum + probability, 0);
}

function countCertain(links: readonly AssignedPair[]): number {
  return links.filter(({ probability }) => probability > 0.9).length;
}

/** A hard job may show no gain for some rounds before it takes off, so only an easy one ends early. */
function isSettled(before: readonly AssignedPair[], after: readonly AssignedPair[]): boolean {
  return (
    countCertain(after) >= EASY_SHARE * after.length &&
    expectedRight(after) < (1 + LEAST_GAIN) * expectedRight(before)
  );
}

/** Chance alone makes a few pairs of a large pool look likely, but none certain. */
function standsOut(links: readonly AssignedPair[]): boolean {
  const likely = links.filter(({ probability }) => probability >= 0.5);
  return expectedRight(likely) > 0.5 * Math.sqrt(links.length) || likely[0]?.probability > 0.995;
}
