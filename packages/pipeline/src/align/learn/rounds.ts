import {
  type AssignedPair,
  type Assignment,
  assign,
  type Candidates,
  candidatesOf,
  type Fusion,
  NO_HUBNESS,
  propagate,
  refineFusion,
  UNCALIBRATED,
} from '@isogloss/alignment';
import { type Batch, bothSides, type Context, type DenseMatrix, SIDES, type Sides } from '@isogloss/core';
import { gram, selectColumns, selectRows, sliceColumns, sliceRows, weightedSum } from '@isogloss/linalg';
import { beginStage } from '../../inputs/run-options.js';
import { batchesOf } from '../../model/training/batches.js';
import { crossFittedScores } from './cross-fit.js';
import { LEAST_PAIRS_TO_LEARN, type Lesson, pairsOf, type Rows } from './lesson.js';
import { type Seed, seedOn } from './seed.js';

const MOST_ROUNDS = 3;
/** Files that are merely numbered can agree in a pair or two by chance. */
const LEAST_PAIRS_FOR_ADDRESSES = 4;
/** The share of the guessed pairs that is trained on, the surest first: twice the share with mates, within these. */
const TRAINED_SHARE = { least: 0.3, most: 0.9 };
/** A job has nothing left to learn once this share of its expected mates is found with this probability. */
const SETTLED = 0.9;

interface Round {
  /** sources × targets */
  readonly fused: DenseMatrix;
  readonly candidates: Candidates;
  /** The surest pairs of originals. */
  readonly links: readonly AssignedPair[];
  readonly isSettled: boolean;
}

export interface Trained extends Round {
  readonly seed: Seed;
  /** If there were pairs enough to train on: the weights of the seed's fixed channels, and then of those with `keys`. */
  readonly fusion?: Fusion & { readonly keys: readonly string[] };
}

/**
 * Self-training (Yarowsky, 1995). The first guesses come from the seed and the structure of the two sides. Each round
 * then fits the learning signals on the surest guesses, and averages their cross-fitted scores with the earlier ones.
 * The structure holds for these documents alone, so weights that are to serve for others are fitted `withoutStructure`.
 */
export async function trainInRounds(
  pools: Sides<Rows>,
  lesson: Lesson,
  withoutStructure = false,
): Promise<Trained> {
  const { setting, known } = lesson;
  const batches = batchesOf(
    bothSides((side) => pools[side].documents),
    setting,
  );
  const seed = seedOn(batches, known, lesson);
  const judge = (fused: DenseMatrix, { hubness }: Pick<Fusion, 'hubness'> = seed.scorer.data): Round => {
    const candidates = candidatesOf(fused, hubness);
    return { fused, candidates, ...surestOf(assignRoughly(candidates, pools, lesson), pools) };
  };
  let state = judge(seed.fused);
  const structure: DenseMatrix[] = [];
  if (!state.isSettled && SIDES.every((side) => pools[side].distinct >= LEAST_PAIRS_TO_LEARN)) {
    await beginStage('Self-training', setting.context);
    const found = structureOf(seed, batches, pools, setting.context);
    if (!withoutStructure) structure.push(found);
    state = judge(weightedSum([1, 1], [seed.fused, found]));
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
  const learnt = new Map<string, DenseMatrix>();
  for (let round = 1; ; round++) {
    for (const [key, scores] of await crossFittedScores(seed.learners, pools, state.links, lesson, round))
      learnt.set(key, weightedSum([1 / round, 1 - 1 / round], [scores, learnt.get(key) ?? scores]));
    const scores = [...seed.fixed.scores, ...learnt.values(), ...structure];
    const mates = new Int32Array(seed.fused.rows).fill(-1);
    for (const { source, target } of state.links) mates[source] = target;
    const fusion = refineFusion(scores, mates);
    state = judge(weightedSum(fusion.weights, scores), fusion);
    if (state.isSettled || round === MOST_ROUNDS)
      return { ...state, seed, fusion: { ...fusion, keys: [...learnt.keys()] } };
  }
}

/** By the scores alone: without sentences, or a reviewer's rejections. */
export function assignRoughly(
  candidates: Candidates,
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

function surestOf({ links, mates }: Assignment, pools: Sides<Rows>): Pick<Round, 'links' | 'isSettled'> {
  const share = mates / Math.min(...SIDES.map((side) => pools[side].documents.length));
  const sure = links.filter(({ probability }) => probability >= SETTLED).length;
  const trained = Math.max(TRAINED_SHARE.least, Math.min(2 * share, TRAINED_SHARE.most));
  return {
    links: links.slice(0, Math.ceil(trained * links.length)),
    isSettled: sure >= Math.max(LEAST_PAIRS_TO_LEARN, SETTLED * share * links.length),
  };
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
