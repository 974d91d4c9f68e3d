import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import {
  ALIGN_KEYS,
  type Alignment,
  type AlignmentJob,
  type AlignOptions,
  finishJob,
  leftOver,
  type Match,
  matchesOf,
  prepareJob,
} from '../align/alignment.js';
import { LEAST_PAIRS_TO_LEARN, type Start, seedOn } from '../align/learn/seed.js';
import { selfTrain } from '../align/learn/self-train.js';
import { matchOnce, matchOpen, pairTheRest } from '../align/match.js';
import { contentKey, type DocumentInput, type Many, sidesOf, sortByKey } from '../inputs/documents.js';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { counted } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { fitScorer, METHOD_KEYS, type MethodOptions, settingOf } from '../model/training/train.js';
import { type Model, modelOf } from './model.js';

/** Self-training holds a sources × targets matrix for each channel, so a larger job learns on a core of it. */
const MOST_SCORES = 2000 ** 2;
const CORE_PAIRS = 1500;
/** Some of a model's pairs are held out for tuning. */
const LEAST_PAIRS_FOR_MODEL = 2 * LEAST_PAIRS_TO_LEARN;

export interface UnpairedOptions extends MethodOptions, AlignOptions {}

const KEYS: Keys<UnpairedOptions> = { ...ALIGN_KEYS, ...METHOD_KEYS };

export interface UnpairedAlignment extends Alignment {
  /** Trains a model on the surest pairs, for use on other documents. Undefined where nothing links the sides. */
  model(): Promise<Model | undefined>;
}

interface Outcome {
  readonly matches: readonly Match[];
  readonly scorer?: () => Scorer;
  /** The sources whose pair is likelier right than wrong, among this pool alone. */
  readonly settled?: ReadonlySet<Document>;
}

/** Aligns with no model and no known pairs: it starts from shared spelling or a dictionary, and teaches itself. */
export async function alignUnpaired(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: UnpairedOptions,
): Promise<UnpairedAlignment> {
  checkKeys('alignUnpaired', options, KEYS);
  return alignWithin(MOST_SCORES, { source, target }, options);
}

/** `alignUnpaired`, given the most scores that self-training may hold for a channel. */
export async function alignWithin(
  mostScores: number,
  inputs: Sides<Many<DocumentInput>>,
  options: UnpairedOptions,
): Promise<UnpairedAlignment> {
  const { method, setting } = settingOf(options);
  const { allPaired, threshold, reviewed, exact, executor } = options;
  const job = await prepareJob(inputs, { allPaired, threshold, reviewed, exact, executor });
  const start = {
    method,
    setting,
    dictionary: options.dictionary,
    known: sortByKey(job.review.accepted, (pair) => contentKey(pair.source)),
  };
  const pool = bothSides((side) =>
    job.open[side].filter(({ text, vector }) => vector !== undefined || /[\p{L}\p{N}]/u.test(text)),
  );
  for (const side of SIDES) {
    const [blank, language] = [job.open[side].length - pool[side].length, setting.languages[side]];
    if (blank > 0)
      setting.context.note(`${counted(blank, `${language} document`)} had no words, and cannot be matched.`);
    if (job.documents[side].length === 0)
      setting.context.note(`There are no ${side} documents, so there are no pairs.`);
  }
  const size = pool.source.length * pool.target.length;
  const { matches, scorer }: Outcome =
    size === 0
      ? fromKnownAlone(start)
      : await (size <= mostScores ? alignSmall : alignLarge)(pool, start, job);
  return { ...finishJob(job, matches, setting.context), model: async () => scorer && modelOf(scorer()) };
}

/** Nothing is left to align, but the accepted pairs may still make a model. */
function fromKnownAlone(start: Start): Outcome {
  if (start.known.length < LEAST_PAIRS_FOR_MODEL) return { matches: [] };
  return { matches: [], scorer: () => fitScorer(start.known, undefined, start) };
}

async function alignSmall(
  pool: Sides<readonly Document[]>,
  start: Start,
  job: AlignmentJob,
  pickedFrom?: Sides<number>,
): Promise<Outcome> {
  const trained = selfTrain(pool, start, job, pickedFrom);
  if (trained === undefined) {
    start.setting.context.note(
      'Nothing links the two sides: no more pairs stand out than chance would give. ' +
        'Give --dictionary, or some known pairs with --pairs, or a model.',
    );
    return { matches: [] };
  }
  const found = matchesOf(trained.assignment, pool);
  const pairs = [
    ...start.known,
    ...trained.trusted.map((link) => bothSides((side) => pool[side][link[side]])),
  ];
  return {
    matches: job.allPaired ? await pairTheRest(trained.seed, pool, found, job) : found,
    settled: new Set(
      trained.trusted
        .filter(({ probability }) => probability >= 0.5)
        .map(({ source }) => pool.source[source]),
    ),
    scorer: () => (pairs.length < LEAST_PAIRS_FOR_MODEL ? trained.seed : fitScorer(pairs, undefined, start)),
  };
}

/** The surest pairs by the seed make a core to self-train on. The model from that aligns the rest. */
async function alignLarge(
  pool: Sides<readonly Document[]>,
  start: Start,
  job: AlignmentJob,
): Promise<Outcome> {
  const { scorer: seed } = seedOn(
    bothSides((side) => pool[side].slice(0, CORE_PAIRS)),
    start,
    false,
  );
  const surest = (await matchOnce(seed, pool, job)).matches.slice(0, CORE_PAIRS);
  const core = bothSides((side) => sortByKey(sidesOf(surest)[side], contentKey));
  const learnt = await alignSmall(core, start, { ...job, allPaired: false }, chancesOf(pool, surest.length));
  if (learnt.scorer === undefined) return learnt;
  const scorer = learnt.scorer();
  // The model has seen the core's pairs and would overrate them, so they keep the core's own verdict.
  const kept = learnt.matches.filter(({ source }) => learnt.settled?.has(source));
  return {
    matches: [...kept, ...(await matchOpen(scorer, { ...job, open: leftOver(pool, kept) }))],
    scorer: () => scorer,
  };
}

/**
 * Each of the core's pairs is the best of a document's tries at the whole larger side, and among the core alone
 * even a chance match would look certain. Half of the tries count: all of them would cost a hard job its mates.
 */
function chancesOf(pool: Sides<readonly Document[]>, core: number): Sides<number> {
  const larger = pool.source.length > pool.target.length ? 'source' : 'target';
  return bothSides((side) => (side === larger ? Math.max(core, Math.round(pool[side].length / 2)) : core));
}
