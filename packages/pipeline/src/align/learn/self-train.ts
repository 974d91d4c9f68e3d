import { NO_HUBNESS, UNCALIBRATED } from '@isogloss/alignment';
import { type Document, SIDES, type Sides } from '@isogloss/core';
import { fitScorer, type Plan } from '../../model/training/train.js';
import { readsVectors } from '../../model/vector-supply.js';
import { NO_CANDIDATES, type Searching } from '../candidates/find.js';
import { CORE_DOCUMENTS, learnOnCores } from './cores.js';
import { LEAST_PAIRS_TO_LEARN, type Learnt, type Lesson, pairsOf, type Rows } from './lesson.js';
import { trainInRounds } from './rounds.js';
import type { Scored } from './scored.js';

/** A pair below this probability does a model more harm than good. */
const TRUSTED = 0.1;

/** Scores a job that has no model. */
export async function selfTrain(
  plan: Plan,
  known: readonly Sides<Document>[],
  pools: Sides<Rows>,
  searching: Searching,
): Promise<Scored> {
  const lesson = { ...plan, known, allPaired: searching.settings.allPaired };
  const { candidates, scorer } = await learn(pools, lesson, searching);
  if (scorer !== undefined && plan.setting.encodedBy !== undefined && !readsVectors(scorer.choices))
    plan.setting.context.note(
      'The encoder singles out no pairs, and gets no weight. It may not know these languages.',
    );
  return {
    candidates,
    hubness: NO_HUBNESS,
    calibration: UNCALIBRATED,
    scorerFrom(links) {
      const pairs = [
        ...known,
        ...pairsOf(
          links.filter(({ probability }) => probability > TRUSTED),
          pools,
        ),
      ];
      // Some of a model's pairs are held out for tuning.
      if (pairs.length >= 2 * LEAST_PAIRS_TO_LEARN) return fitScorer(pairs, undefined, plan);
      return known.length > 0 || links[0]?.probability >= 0.5 ? scorer : undefined;
    },
  };
}

async function learn(pools: Sides<Rows>, lesson: Lesson, searching: Searching): Promise<Learnt> {
  if (SIDES.some((side) => pools[side].distinct === 0)) return { candidates: NO_CANDIDATES };
  if (SIDES.some((side) => pools[side].documents.length > CORE_DOCUMENTS))
    return learnOnCores(pools, lesson, searching);
  const { candidates, seed } = await trainInRounds(pools, lesson);
  return { candidates, scorer: seed.scorer };
}
