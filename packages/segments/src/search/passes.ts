import { bothSides, type Context, SIDES, type Sides } from '@isogloss/core';
import { type Bead, type Bitext, documentOf, type Text } from '../model/bitext.js';
import { firstLogRatios, guessLogRatio } from '../model/first-ratios.js';
import { learnLexicon } from '../model/lexicon.js';
import { documentParameters, jobParameters, sumOfCounts } from '../model/parameters.js';
import type { Seed } from '../model/seeds.js';
import { isUntranslated } from '../model/step-model.js';
import type { Encoded } from '../model/vectors.js';
import { shareInDoubt, translationChances } from './doubt.js';
import { type Aligned, alignmentTask, unaligned } from './task.js';

const LEAST_EXAMPLE = 0.2;
const GUIDE = { sure: 0.8, inARow: 4 };
/** A document has settled when this share of its beads is in doubt, or a pass adds this share to its evidence. */
const SETTLED = { doubt: 0.005, gain: 0.2 };
/** The lexicon learns from an even sample of at most this many pairs of tokens. */
const MOST_LINKS = 12_000_000;
/** A pass searches about this many nodes where it has no sure beads to go by, but looks this many sentences to each side. */
const SEARCH = { nodes: 200_000, leastReach: 12 };

/**
 * Documents are judged in the second pass, whose lexicon comes from beads that no learnt word helped to choose. Later,
 * distant beads vouch for each other, and even unrelated texts gain. One that gave no examples is judged once more.
 */
const JUDGING_PASSES = 2;
/** What even unrelated texts gain in log likelihood by having the parameters fitted to them: once, and for each bead. */
const FITTING_GAIN = { job: 1.5, bead: 0.25 };
const HOPELESS = 1e-4;

export interface Learning {
  readonly passes: number;
  readonly seeds: readonly Seed[];
  /** More seeds, from the examples of a pass. */
  readonly learn?: (examples: readonly Bead[]) => Seed[];
  /** The chance beforehand that a pair of documents are translations. */
  readonly prior: number;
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
export function runPasses(
  bitext: Bitext,
  { passes, seeds, learn, prior, anyOrder, vectors }: Learning,
  context: Context,
): Outcome {
  const { texts } = bitext;
  const guess = guessLogRatio(texts);
  const aligned: Aligned[] = Array.from(texts.source.documents.subarray(1), unaligned);
  let chances = aligned.map(() => prior);
  const logRatios = aligned.map(() => 0);
  let pending = [...aligned.keys()];
  for (let pass = 1; pass <= passes && pending.length > 0; pass++) {
    // However doubtful the best documents are, they are all that there is to learn from.
    const best = chances.reduce((most, chance) => Math.max(most, chance), Number.MIN_VALUE);
    const weights = chances.map((chance) => chance / best);
    const examples = examplesOf(aligned, weights, texts);
    const lexicon = learnLexicon(bitext, examples, [
      ...seeds,
      ...(examples.length > 0 ? (learn?.(examples) ?? []) : []),
    ]);
    const job = jobParameters(
      sumOfCounts(
        aligned.map(({ counts }) => counts),
        weights,
      ),
      guess,
    );
    const isOutsider = (document: number): boolean => weights[document] < LEAST_EXAMPLE;
    const documents = pending.map((document) => {
      const { counts, beads } = isOutsider(document) ? unaligned() : aligned[document];
      const parameters = documentParameters(counts, job);
      const own = bothSides((side) => documentOf(texts[side], document));
      const ratios = pass === 1 ? firstLogRatios(own, guess) : [parameters.logRatio];
      return {
        document,
        starts: ratios.map((logRatio) => ({ ...parameters, logRatio })),
        guide: guideOf(beads),
      };
    });
    const unguided = documents.reduce(
      (sum, { document, guide }) => sum + piecesOf(texts.source, document) - guide.length,
      1,
    );
    const reach = Math.max(SEARCH.leastReach, (SEARCH.nodes * Math.min(pass, 4)) / unguided / 2);
    const onProgress = (done: number): void =>
      context.progress(`Aligning sentences, pass ${pass}`, done, documents.length);
    const found = context.team.map(
      alignmentTask,
      { texts, lexicon, vectors, anyOrder, reach, documents },
      documents.length,
      {
        onProgress,
      },
    );
    const hasSettled = pending.map((document, at) => isSettled(found[at], aligned[document]));
    for (const [at, document] of pending.entries()) {
      aligned[document] = found[at];
      const refitted = pass > 1 ? found[at].counts.lengths.beads : 0;
      const gain = FITTING_GAIN.job / aligned.length + FITTING_GAIN.bead * refitted;
      if (pass <= JUDGING_PASSES || isOutsider(document)) logRatios[document] = found[at].logRatio - gain;
    }
    chances = translationChances(logRatios, prior);
    if (pass < JUDGING_PASSES) continue;
    const hasHope = (document: number): boolean => chances[document] > HOPELESS;
    const unsettled = new Set(pending.filter((document, at) => hasHope(document) && !hasSettled[at]));
    const mayLearnMore = pass === JUDGING_PASSES && unsettled.size > 0;
    pending = pending.filter((document) => unsettled.has(document) || (mayLearnMore && !hasHope(document)));
  }
  return { aligned, logRatios, chances };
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
function examplesOf(aligned: readonly Aligned[], weights: readonly number[], texts: Sides<Text>): Bead[] {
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
  const share = Math.min(1, MOST_LINKS / links);
  return all
    .filter((_, at) => Math.floor((at + 1) * share) > Math.floor(at * share))
    .sort((a, b) => a.from.source - b.from.source);
}
