import { type Candidates, NO_HUBNESS, UNCALIBRATED } from '@isogloss/alignment';
import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { sidesOf } from '../../inputs/documents.js';
import { Scorer } from '../../model/scorer.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals, withWeights } from '../../model/training/fit-signals.js';
import { fitScorer, type Plan } from '../../model/training/train.js';
import { findCandidates, NO_CANDIDATES, type Searching } from '../candidates/find.js';
import { channelKeys } from './cross-fit.js';
import { LEAST_PAIRS_TO_LEARN, type Lesson, pairsOf, type Rows } from './lesson.js';
import { assignRoughly, trainInRounds } from './rounds.js';
import type { Scored } from './scored.js';
import { seedOn } from './seed.js';

/** Self-training holds documents × documents matrices, so a larger job learns on this many of its surest pairs. */
const MOST_DOCUMENTS = 2000;
/** A pair below this probability does a model more harm than good. */
const TRUSTED = 0.1;

interface Learnt {
  readonly candidates: Candidates;
  readonly scorer?: Scorer;
}

/** Scores a job that has no model. */
export async function selfTrain(
  plan: Plan,
  known: readonly Sides<Document>[],
  pools: Sides<Rows>,
  searching: Searching,
): Promise<Scored> {
  const lesson = { ...plan, known, allPaired: searching.settings.allPaired };
  const { candidates, scorer } = await learn(pools, lesson, searching);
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
  if (SIDES.some((side) => pools[side].documents.length > MOST_DOCUMENTS))
    return learnOnCore(pools, lesson, searching);
  const { candidates, seed } = await trainInRounds(pools, lesson);
  return { candidates, scorer: seed.scorer };
}

/** The seed's surest pairs make a core to learn on, and the model from that searches the whole job. */
async function learnOnCore(pools: Sides<Rows>, lesson: Lesson, searching: Searching): Promise<Learnt> {
  const { setting, known, dictionary } = lesson;
  const documents = bothSides((side) => pools[side].documents);
  const sample = bothSides((side) =>
    documents[side].slice(0, Math.min(MOST_DOCUMENTS, pools[side].distinct)),
  );
  const first = seedOn(batchesOf(sample, setting), known, lesson).scorer;
  const bySeed = { candidates: await findCandidates(first, documents, searching), scorer: first };
  const surest = assignRoughly(bySeed.candidates, pools, lesson).links.slice(0, MOST_DOCUMENTS);
  if (surest.length < LEAST_PAIRS_TO_LEARN) return bySeed;
  const rows = bothSides((side) => Int32Array.from(surest, (link) => link[side]).sort());
  const core = bothSides((side) => ({
    documents: Array.from(rows[side], (row) => documents[side][row]),
    originals: Int32Array.from(surest.keys()),
    distinct: surest.length,
  }));
  const { seed, fused, links, fusion } = await trainInRounds(core, lesson, true);
  if (fusion === undefined) return bySeed;

  const pairs = batchesOf(sidesOf([...known, ...pairsOf(links, core)]), setting);
  const learnt = fitSignals(
    seed.learners,
    { pairs, dev: batchesOf(sidesOf([]), setting), dictionary },
    setting,
  ).signals;
  const ofLearnt = fusion.weights.slice(seed.fixed.scores.length);
  const signals = [
    ...withWeights(seed.fixed.signals, fusion.weights),
    ...withWeights(
      learnt,
      channelKeys(learnt, seed.learners).map((key) => ofLearnt[fusion.keys.indexOf(key)] ?? 0),
    ),
  ];
  const scorer = new Scorer({ ...first.data, signals, hubness: fusion.hubness }, setting);
  const found = await findCandidates(scorer, documents, searching);
  // The model would overrate the pairs that it was trained on, so those keep their cross-fitted scores.
  const lists = [...found.lists];
  for (const { source, target } of links) {
    const crossFitted = {
      document: rows.target[target],
      score: fused.values[source * fused.columns + target],
    };
    const row = rows.source[source];
    lists[row] = lists[row].map((each) => (each.document === crossFitted.document ? crossFitted : each));
  }
  return { candidates: { ...found, lists }, scorer };
}
