import { type AssignedPair, refineFusion } from '@isogloss/alignment';
import { bothSides, type Sides } from '@isogloss/core';
import { weightedSum } from '@isogloss/linalg';
import { Scorer } from '../../model/scorer.js';
import { batchesOf } from '../../model/training/batches.js';
import { fitSignals, withWeights } from '../../model/training/fit-signals.js';
import { findCandidates, type Searching } from '../candidates/find.js';
import { channelKeys, crossFittedScores } from './cross-fit.js';
import { LEAST_PAIRS_TO_LEARN, type Learnt, type Lesson, matesOf, type Rows } from './lesson.js';
import { NO_ROWS, read } from './reading.js';
import { assignRoughly, surestOf } from './rounds.js';
import { fixedChannels, seedOn } from './seed.js';

/** Self-training holds documents × documents matrices, so a larger job learns on this many of its surest pairs. */
export const CORE_DOCUMENTS = 2000;
/** Another core is learnt on if it is expected to hold this many times the right pairs of the last. */
const GAIN = 1.1;
const MOST_CORES = 6;

/**
 * Self-training for a large job. Its surest pairs make a core that is rich in mates, the model from that searches
 * the whole job, and so on while the core gets richer.
 */
export async function learnOnCores(
  pools: Sides<Rows>,
  lesson: Lesson,
  searching: Searching,
): Promise<Learnt> {
  const documents = bothSides((side) => pools[side].documents);
  const sample = bothSides((side) =>
    documents[side].slice(0, Math.min(CORE_DOCUMENTS, pools[side].distinct)),
  );
  const first = seedOn(batchesOf(sample, lesson.setting), lesson.known, lesson).scorer;
  let learnt = { candidates: await findCandidates(first, documents, searching), scorer: first };
  for (let round = 1, last = 0; round <= MOST_CORES; round++) {
    const surest = assignRoughly(learnt.candidates, pools, lesson).links.slice(0, CORE_DOCUMENTS);
    const right = expectedRight(surest);
    if (surestOf(surest, right).length < LEAST_PAIRS_TO_LEARN || right < GAIN * last) break;
    // Shared names flatter the seed's pairs, so its estimate is no mark for a model to beat.
    if (round > 1) last = right;
    const { scorer, crossFitted } = await learnOnCore(surest, first, pools, lesson, round);
    const found = await findCandidates(scorer, documents, searching);
    // The model would overrate the pairs that it was trained on, so those keep their cross-fitted scores.
    const lists = [...found.lists];
    for (const { source, target, score } of crossFitted)
      lists[source] = lists[source].map((each) => (each.document === target ? { ...each, score } : each));
    learnt = { candidates: { ...found, lists }, scorer };
    if (GAIN * right > surest.length) break;
  }
  return learnt;
}

function expectedRight(links: readonly AssignedPair[]): number {
  return links.reduce((sum, { probability }) => sum + probability, 0);
}

/** A model with the references of `first`, and the cross-fitted score of each pair that it was trained on. */
async function learnOnCore(
  surest: readonly AssignedPair[],
  first: Scorer,
  pools: Sides<Rows>,
  lesson: Lesson,
  round: number,
): Promise<{ scorer: Scorer; crossFitted: (Sides<number> & { score: number })[] }> {
  const { setting, known, dictionary } = lesson;
  const core = bothSides((side) => ({
    documents: surest.map((link) => pools[side].documents[link[side]]),
    originals: Int32Array.from(surest.keys()),
    distinct: surest.length,
  }));
  const trained = surestOf(surest, expectedRight(surest));
  const links = trained.map((_, row) => ({ source: row, target: row }));
  const reading = read(core, lesson);
  const seed = seedOn(reading.batches, known, lesson);
  const { fixed, learners } = seed;
  const learntScores = await crossFittedScores(learners, core, reading, links, lesson, round);
  const scores = [...fixed.scores, ...learntScores.values()];
  const { weights, hubness } = refineFusion(scores, matesOf(links, core), fixedChannels(seed));
  const weightOf = new Map(
    Array.from(learntScores.keys(), (key, c) => [key, weights[fixed.scores.length + c]]),
  );
  const training = { pairs: reading.pairs(links), dev: reading.select(NO_ROWS), dictionary };
  const learnt = fitSignals(learners, training, setting).signals;
  const signals = [
    ...withWeights(fixed.signals, weights),
    ...withWeights(
      learnt,
      channelKeys(learnt, learners).map((key) => weightOf.get(key) ?? 0),
    ),
  ];
  const fused = weightedSum(weights, scores);
  return {
    scorer: new Scorer({ ...first.data, signals, hubness }, setting),
    crossFitted: trained.map((link, row) => ({ ...link, score: fused.values[row * fused.columns + row] })),
  };
}
