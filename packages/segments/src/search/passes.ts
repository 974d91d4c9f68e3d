import { bothSides, type Context, SIDES, type Sides } from '@isogloss/core';
import { type Bead, type Bitext, documentOf, type Text } from '../model/bitext.js';
import { firstParameters, guessLogRatio } from '../model/first-ratios.js';
import { learnLexicon } from '../model/lexicon.js';
import { documentParameters, jobParameters, sumOfCounts } from '../model/parameters.js';
import type { Seed } from '../model/seeds.js';
import { isUntranslated } from '../model/step-model.js';
import type { Encoded } from '../vectors/evidence.js';
import { shareInDoubt, translationChances } from './doubt.js';
import { type Aligned, alignmentTask, type Pass, type Pending, unaligned } from './task.js';

const LEAST_EXAMPLE = 0.2;
/** Sure beads guide the next pass if their document has this much log likelihood for each bead. */
const GUIDE = { sure: 0.8, inARow: 4, evidence: 0.5 };
/** A document has settled when this share of its beads is in doubt, or a pass adds this share to its evidence. */
const SETTLED = { doubt: 0.005, gain: 0.05 };
/** A pass searches about this many nodes where it has no sure beads to go by, but looks this many sentences to each side. */
const SEARCH = { nodes: 200_000, leastReach: 12 };

/**
 * What even unrelated texts gain in log likelihood from a model that was fitted to them: the job once, and each bead.
 * A bead gains little until the lexicon comes from beads that learnt words helped to choose, and distant ones vouch for
 * each other.
 */
const FITTING_GAIN = { job: 1.5, bead: 0.25, vouchedBead: 3 };
const HOPELESS = 1e-4;

export interface Learning {
  readonly passes: number;
  readonly seeds: readonly Seed[];
  /** More seeds, from the examples of a pass. */
  readonly learn?: (examples: readonly Bead[]) => Seed[];
  /** The chance beforehand that a pair of documents are translations. */
  readonly prior: number;
  /** The lexicon learns from an even sample of at most this many pairs of tokens. */
  readonly mostLinks: number;
  readonly anyOrder: boolean;
  readonly vectors?: Encoded;
}

export interface Outcome {
  readonly aligned: readonly Aligned[];
  /** For each pair of documents, the evidence and the chance that they are translations. */
  readonly logRatios: readonly number[];
  readonly chances: readonly number[];
}

/** Expectation–maximisation: each pass aligns with the lexicon and the parameters that the last one's beads give. */
export function runPasses(bitext: Bitext, learning: Learning, context: Context): Outcome {
  const aligned: Aligned[] = Array.from(bitext.texts.source.documents.subarray(1), unaligned);
  const logRatios = aligned.map(() => 0);
  let chances = aligned.map(() => learning.prior);
  let pending = [...aligned.keys()];
  for (let pass = 1; pass <= learning.passes && pending.length > 0; pass++) {
    const weights = weightsOf(chances);
    const onProgress = (done: number): void =>
      context.progress(`Aligning sentences, pass ${pass}`, done, pending.length);
    const input = prepare(pass, pending, { bitext, learning, aligned, weights, logRatios });
    const found = context.team.map(alignmentTask, input, pending.length, { onProgress });
    const hasSettled = pending.map((d, at) => pass > 1 && isSettled(found[at], aligned[d]));
    for (const [at, d] of pending.entries()) {
      aligned[d] = found[at];
      const isVouched = pass > 2 && weights[d] >= LEAST_EXAMPLE;
      const perBead = pass === 1 ? 0 : isVouched ? FITTING_GAIN.vouchedBead : FITTING_GAIN.bead;
      const gain = FITTING_GAIN.job / aligned.length + perBead * found[at].counts.lengths.beads;
      logRatios[d] = Math.max(found[at].logRatio - gain, isVouched ? logRatios[d] : -Infinity);
    }
    chances = translationChances(logRatios, learning.prior);
    if (pass === 1) continue;
    const next = weightsOf(chances);
    const unsettled = new Set(pending.filter((d, at) => next[d] > HOPELESS && !hasSettled[at]));
    // The first good lexicon may yet save a document that the others' evidence has left behind.
    const isWorthAnother = (d: number): boolean => pass === 2 && unsettled.size > 0 && next[d] <= HOPELESS;
    pending = pending.filter((d) => unsettled.has(d) || isWorthAnother(d));
  }
  return { aligned, logRatios, chances };
}

/** How much each pair of documents teaches. However doubtful the best are, they are all that there is to learn from. */
function weightsOf(chances: readonly number[]): number[] {
  const best = chances.reduce((most, chance) => Math.max(most, chance), Number.MIN_VALUE);
  return chances.map((chance) => chance / best);
}

interface Progress {
  readonly bitext: Bitext;
  readonly learning: Learning;
  readonly aligned: readonly Aligned[];
  readonly weights: readonly number[];
  readonly logRatios: readonly number[];
}

/** The M step. A document that is too doubtful to learn from starts afresh. */
function prepare(
  pass: number,
  pending: readonly number[],
  { bitext, learning, aligned, weights, logRatios }: Progress,
): Pass {
  const { texts } = bitext;
  const { seeds, learn, anyOrder, vectors } = learning;
  const examples = examplesOf(aligned, weights, texts, learning.mostLinks);
  const learnt = learn !== undefined && examples.length > 0 ? learn(examples) : [];
  const lexicon = learnLexicon(bitext, examples, [...seeds, ...learnt]);
  const allCounts = aligned.map(({ counts }) => counts);
  const job = jobParameters(sumOfCounts(allCounts, weights), guessLogRatio(texts));
  const documents = pending.map((document): Pending => {
    const { counts, beads } = weights[document] < LEAST_EXAMPLE ? unaligned() : aligned[document];
    const own = bothSides((side) => documentOf(texts[side], document));
    return {
      document,
      starts: pass === 1 && !anyOrder ? firstParameters(own, job) : [documentParameters(counts, job)],
      guide: logRatios[document] > GUIDE.evidence * counts.lengths.beads ? guideOf(beads) : [],
    };
  });
  const unguided = documents.reduce(
    (sum, { document, guide }) => sum + piecesOf(texts.source, document) - guide.length,
    1,
  );
  const reach = Math.max(SEARCH.leastReach, (SEARCH.nodes * Math.min(pass, 4)) / unguided / 2);
  return { texts, lexicon, vectors, anyOrder, reach, documents };
}

function piecesOf({ documents }: Text, d: number): number {
  return documents[d + 1] - documents[d];
}

function isSettled({ beads, logRatio }: Aligned, before: Aligned): boolean {
  return (
    shareInDoubt(beads) < SETTLED.doubt || logRatio - before.logRatio < SETTLED.gain * Math.abs(logRatio)
  );
}

/** The sure beads that stand in an unbroken row of them. A wrong path has sure beads too, but few in a row. */
function guideOf(beads: readonly Bead[]): Bead[] {
  const rows: Bead[][] = [];
  for (const bead of beads.filter(({ probability }) => probability > GUIDE.sure)) {
    const row = rows.at(-1);
    if (row !== undefined && SIDES.every((side) => row[row.length - 1].to[side] === bead.from[side]))
      row.push(bead);
    else rows.push([bead]);
  }
  return rows.filter(({ length }) => length >= GUIDE.inARow).flat();
}

/** The beads to learn from, with points that count in the whole job, in the order of their first source piece. */
function examplesOf(
  aligned: readonly Aligned[],
  weights: readonly number[],
  texts: Sides<Text>,
  mostLinks: number,
): Bead[] {
  const all = aligned.flatMap(({ beads }, d) =>
    beads
      .map(({ from, to, probability }) => ({
        from: bothSides((side) => texts[side].documents[d] + from[side]),
        to: bothSides((side) => texts[side].documents[d] + to[side]),
        probability: probability * weights[d],
      }))
      .filter((bead) => bead.probability >= LEAST_EXAMPLE && !isUntranslated(bead, texts)),
  );
  const { source, target } = texts;
  const links = all.reduce(
    (sum, { from, to }) =>
      sum +
      (source.offsets[to.source] - source.offsets[from.source]) *
        (target.offsets[to.target] - target.offsets[from.target]),
    1,
  );
  const share = Math.min(1, mostLinks / links);
  return all
    .filter((_, at) => Math.floor((at + 1) * share) > Math.floor(at * share))
    .sort((a, b) => a.from.source - b.from.source);
}
