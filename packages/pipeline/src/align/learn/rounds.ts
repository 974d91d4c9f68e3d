import {
  type AssignedPair,
  type Assignment,
  assign,
  candidatesOf,
  type Fusion,
  type LazyCandidates,
  NO_HUBNESS,
  propagate,
  refineFusion,
  UNCALIBRATED,
} from '@isogloss/alignment';
import { type Batch, bothSides, type Context, type DenseMatrix, SIDES, type Sides } from '@isogloss/core';
import { gram, selectColumns, selectRows, sliceColumns, sliceRows, weightedSum } from '@isogloss/linalg';
import { latent, neighbours } from '@isogloss/signals';
import { beginStage } from '../../inputs/run-options.js';
import { crossFittedScores } from './cross-fit.js';
import { LEAST_PAIRS_TO_LEARN, type Lesson, matesOf, pairsOf, type Rows } from './lesson.js';
import { read } from './reading.js';
import { fixedChannels, type Seed, seedOn } from './seed.js';

const MOST_ROUNDS = 3;
/** Files that are merely numbered can agree in a pair or two by chance. */
const LEAST_PAIRS_FOR_ADDRESSES = 4;
/** The share of the guessed pairs that is trained on, the surest first: twice the share with mates, within these. */
const TRAINED_SHARE = { least: 0.3, most: 0.9 };
/** A job has nothing left to learn once this share of its expected mates is found with this probability. */
const SETTLED = 0.9;
const TOPICAL: readonly string[] = [latent.name, neighbours.name];

interface Round {
  readonly candidates: LazyCandidates;
  /** The surest pairs of originals. */
  readonly links: readonly AssignedPair[];
  readonly isSettled: boolean;
}

/**
 * Self-training (Yarowsky, 1995). The first guesses come from the seed and the structure of the two sides. Each round
 * then fits the learning signals on the surest guesses, and averages their cross-fitted scores with the earlier ones.
 */
export async function trainInRounds(
  pools: Sides<Rows>,
  lesson: Lesson,
): Promise<{ candidates: LazyCandidates; seed: Seed }> {
  const { setting, known } = lesson;
  const reading = read(pools, lesson);
  const { batches } = reading;
  const seed = seedOn(batches, known, lesson);
  const judge = (fused: DenseMatrix, { hubness }: Pick<Fusion, 'hubness'> = seed.scorer.data): Round => {
    const candidates = candidatesOf(fused, hubness);
    const { links, mates } = assignRoughly(candidates, pools, lesson);
    const sure = links.filter(({ probability }) => probability >= SETTLED).length;
    const isSettled = sure >= Math.max(LEAST_PAIRS_TO_LEARN, SETTLED * mates);
    return { candidates, links: surestOf(links, mates), isSettled };
  };
  let state = judge(seed.fused);
  const structure: DenseMatrix[] = [];
  if (!state.isSettled && SIDES.every((side) => pools[side].distinct >= LEAST_PAIRS_TO_LEARN)) {
    await beginStage('Self-training', setting.context);
    structure.push(structureOf(seed, batches, pools, setting.context));
    state = judge(weightedSum([1, 1], [seed.fused, ...structure]));
  }
  if (state.links.length < LEAST_PAIRS_TO_LEARN) {
    const likely = pairsOf(
      state.links.filter(({ probability }) => probability >= 0.5),
      pools,
    );
    const again =
      likely.length >= LEAST_PAIRS_FOR_ADDRESSES && likely[0].source.url
        ? seedOn(batches, [...known, ...likely], lesson)
        : seed;
    return { ...(again === seed ? state : judge(again.fused)), seed: again };
  }
  // Topics that are learnt from the job's own pairs say what its structure does, at twice the cost of all else.
  const needsTopics = known.length >= LEAST_PAIRS_TO_LEARN;
  const learners = seed.learners.filter(({ name }) => needsTopics || !TOPICAL.includes(name));
  const learnt = new Map<string, DenseMatrix>();
  for (let round = 1; ; round++) {
    for (const [key, scores] of await crossFittedScores(learners, pools, reading, state.links, lesson, round))
      learnt.set(key, weightedSum([1 / round, 1 - 1 / round], [scores, learnt.get(key) ?? scores]));
    const scores = [...seed.fixed.scores, ...learnt.values(), ...structure];
    const fusion = refineFusion(scores, matesOf(state.links, pools), fixedChannels(seed));
    state = judge(weightedSum(fusion.weights, scores), fusion);
    if (state.isSettled || round === MOST_ROUNDS) return { ...state, seed };
  }
}

/** By the scores alone: without sentences, or a reviewer's rejections. */
export function assignRoughly(
  candidates: LazyCandidates,
  pools: Sides<Rows>,
  { allPaired, setting }: Lesson,
): Assignment {
  const matcher = setting.registry.create('matcher', 'flow');
  const originals = bothSides((side) => pools[side].originals);
  const assignment = assign(candidates, {
    hubness: NO_HUBNESS,
    calibration: UNCALIBRATED,
    matcher,
    allPaired,
    originals,
  });
  const links = assignment.links.map((link) => ({
    ...link,
    ...bothSides((side) => originals[side][link[side]]),
  }));
  const used = bothSides(() => new Set<number>());
  const isNew = (link: AssignedPair): boolean =>
    SIDES.every((side) => used[side].size < used[side].add(link[side]).size);
  return { ...assignment, links: links.filter(isNew) };
}

/** Of guessed pairs, the likeliest first, of which about `mates` are right: those to train on. */
export function surestOf(links: readonly AssignedPair[], mates: number): AssignedPair[] {
  const { least, most } = TRAINED_SHARE;
  return links.slice(0, Math.ceil(Math.max(least * links.length, Math.min(2 * mates, most * links.length))));
}

/** sources × targets. The method's first signal, spelling as a rule, says which documents of one language are alike. */
function structureOf(
  { fixed, fused }: Seed,
  batches: Sides<Batch>,
  pools: Sides<Rows>,
  context: Context,
): DenseMatrix {
  const grams = bothSides((side) => {
    const vectors = fixed.signals[0].fitted.embed(batches[side], side, context);
    return weightedSum(
      vectors.map(() => 1),
      vectors.map((matrix) => gram(sliceRows(matrix, 0, pools[side].distinct), context)),
    );
  });
  const ofOriginals = sliceColumns(sliceRows(fused, 0, pools.source.distinct), 0, pools.target.distinct);
  return selectColumns(
    selectRows(propagate(ofOriginals, grams, context), pools.source.originals),
    pools.target.originals,
  );
}
