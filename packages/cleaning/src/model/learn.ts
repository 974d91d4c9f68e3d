import { bothSides, type Dictionary, hashText, type Sides, seededRandom } from '@isogloss/core';
import { valueAtRank } from '@isogloss/linalg';
import { FAULTS, lenders, type Sampled } from './faults.js';
import { featuresOf, type Lengths, lengthGap, lengthOf } from './features.js';
import { type Example, type Lexicon, LONGEST_EXAMPLE, learnLexicon } from './learn-lexicon.js';
import { fitLogistic, type Labelled, logOdds } from './logistic.js';
import { learnSpelling, type Spelling } from './spelling.js';
import { tokensOf } from './tokens.js';
import { openLexicon } from './word-evidence.js';

/** What a memory teaches about itself. It is plain data, which can be sent to a worker. */
export type Knowledge = {
  readonly lexicon: Lexicon;
  readonly spelling: Spelling;
  readonly lengths: Lengths;
  /** For the even folds and for the odd ones, each learnt from the others. */
  readonly halves: readonly FaultOdds[];
};

/** For each fault, the weights that give ln P(fault | features) − ln P(sound | features). */
export type FaultOdds = readonly (readonly number[])[];

export interface LearnOptions {
  readonly seed?: number;
  readonly dictionary?: Dictionary;
  /** Further evidence, such as the scores of a model that never saw these pairs. */
  readonly opinionsOf?: (pairs: readonly Sides<string>[]) => ArrayLike<number>;
}

/** The pairs of tokens that the lexicon may learn from, and that it may visit over all folds. */
const MOST_MEETINGS = { sample: 12e6, folds: 36e6 };
const MOST_FOLDS = 8;
const MOST_SPOILT = 2500;
const MOST_ENTRIES = 200_000;
/** What is assumed before the memory is seen counts as much as this many units. */
const PRIOR_UNITS = 50;
const RIDGE = 2;
const ROUNDS = 3;

/** Units with one source share a fold, so that none is judged by what its twin taught. */
export function foldOf(source: string, folds: number): number {
  return (
    hashText(
      source
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[^\p{L}]+/gu, ''),
    ) % folds
  );
}

/**
 * Learns from a sample of a memory, in its own order. Most of it is taken to be sound, and each kind of fault is
 * learnt by telling the sample from a spoilt copy of itself.
 */
export function learn(pairs: readonly Sides<string>[], options: LearnOptions = {}): Knowledge {
  const random = seededRandom(options.seed ?? 0);
  const thinned = <T>(items: readonly T[], share: number): T[] =>
    items.filter(() => random.uniform() < share);
  const all = pairs.map((texts) => ({ texts, tokens: bothSides((side) => tokensOf(texts[side])) }));
  const meetingsOf = ({ tokens }: Pick<Sampled, 'tokens'>): number =>
    tokens.source.length * tokens.target.length;
  const meetings = all.reduce((sum, unit) => sum + Math.min(meetingsOf(unit), LONGEST_EXAMPLE), 0);
  const folds = 2 * Math.max(2, Math.min(MOST_FOLDS / 2, Math.floor(MOST_MEETINGS.folds / meetings / 2)));
  const sample: Sampled[] = thinned(all, MOST_MEETINGS.sample / meetings).map((unit) => ({
    ...unit,
    fold: foldOf(unit.texts.source, folds),
  }));
  const examples = sample.map(({ tokens, fold }) => ({ ...tokens, fold }));
  const lexicon = learnLexicon([...examples, ...entriesOf(options.dictionary)], folds);
  const lengths = learnLengths(sample);

  const models = thinned(sample, MOST_SPOILT / sample.length);
  const lenderOf = lenders(models, random);
  const cases = models.flatMap(({ texts, fold }, at) => [
    { texts, fold, at, fault: -1 },
    ...FAULTS.flatMap(({ spoil }, fault) => {
      const spoilt = spoil(texts, () => lenderOf(at), random);
      return spoilt === undefined ? [] : [{ texts: spoilt, fold, at, fault }];
    }),
  ]);
  const opinions = options.opinionsOf?.(cases.map(({ texts }) => texts));
  const describe = describer({ lexicon, lengths });
  const described = cases.map((its, at) => ({
    ...its,
    features: describe(its.texts, its.fold, opinions?.[at]),
  }));
  const halves = [0, 1].map((half) => learnOdds(described.filter(({ fold }) => fold % 2 !== half)));
  return { lexicon, spelling: learnSpelling(sample, folds), lengths, halves };
}

export function describer({
  lexicon,
  lengths,
}: Pick<Knowledge, 'lexicon' | 'lengths'>): (
  texts: Sides<string>,
  fold: number,
  opinion?: number,
) => number[] {
  const evidenceOf = openLexicon(lexicon);
  return (texts, fold, opinion = 0) => {
    const tokens = bothSides((side) => tokensOf(texts[side]));
    return [...featuresOf(tokens, evidenceOf(tokens, fold), lengths), opinion];
  };
}

function entriesOf(dictionary: Dictionary | undefined): Example[] {
  if (dictionary === undefined) return [];
  const { source, target, targetGivenSource, sourceGivenTarget } = dictionary;
  const isLikely = (at: number): boolean => ((targetGivenSource ?? sourceGivenTarget)?.[at] ?? 1) >= 0.1;
  return [...source.keys()]
    .filter(isLikely)
    .slice(0, MOST_ENTRIES)
    .map((at) => ({ source: tokensOf(source[at]), target: tokensOf(target[at]) }));
}

function medianOf(values: readonly number[]): number {
  return valueAtRank(Float32Array.from(values), values.length >> 1);
}

/** By medians, which the faulty units hardly move. */
function learnLengths(sample: readonly Sampled[]): Lengths {
  if (sample.length === 0) return { centre: 0, scale: 1 };
  const sizes = sample.map(({ tokens }) => bothSides((side) => lengthOf(tokens[side])));
  const centre = medianOf(sizes.map(({ source, target }) => Math.log(target / source)));
  const seen = 1.4 * medianOf(sizes.map((size) => Math.abs(lengthGap(size, { centre, scale: 1 }))));
  return { centre, scale: (seen * sample.length + PRIOR_UNITS) / (sample.length + PRIOR_UNITS) };
}

/** The probability of each fault. What is left over is that of being sound. */
export function faultProbabilities(odds: FaultOdds, features: readonly number[]): number[] {
  const ratios = odds.map((weights) => Math.exp(Math.min(logOdds(weights, features), 50)));
  const total = ratios.reduce((sum, ratio) => sum + ratio, 1);
  return ratios.map((ratio) => ratio / total);
}

/**
 * EM. A regression between equal weights of sound and spoilt units gives a likelihood ratio. With the shares of the
 * faults it gives each unit's probability of being sound, which is its weight, and its spoilt copies', in the next round.
 */
function learnOdds(cases: readonly { features: number[]; at: number; fault: number }[]): FaultOdds {
  const real = cases.filter(({ fault }) => fault < 0);
  const size = real[0]?.features.length ?? 0;
  const priors = FAULTS.map(({ prior }) => Array.from({ length: size }, (_, at) => prior[at] ?? 0));
  const soundness = new Map(real.map(({ at }) => [at, 1]));
  let shares = FAULTS.map(({ share }) => share);
  let ratios = priors;
  const oddsNow = (): FaultOdds => {
    const sound = shares.reduce((left, share) => left - share, 1);
    return ratios.map(([bias, ...rest], fault) => [bias + Math.log(shares[fault] / sound), ...rest]);
  };
  for (let round = 0; round < ROUNDS; round++) {
    ratios = priors.map((prior, kind) => {
      const spoilt = new Set(cases.filter(({ fault }) => fault === kind).map(({ at }) => at));
      const labelled = cases
        .filter(({ fault, at }) => (fault === kind || fault < 0) && spoilt.has(at))
        .map(
          ({ features, fault, at }): Labelled => ({
            features,
            isPositive: fault === kind,
            weight: soundness.get(at) ?? 1,
          }),
        );
      return fitLogistic(labelled, prior, RIDGE, ratios[kind]);
    });
    const odds = oddsNow();
    const counts = FAULTS.map(({ share }) => share * PRIOR_UNITS);
    for (const { features, at } of real) {
      const probabilities = faultProbabilities(odds, features);
      for (const [fault, probability] of probabilities.entries()) counts[fault] += probability;
      soundness.set(
        at,
        probabilities.reduce((left, probability) => left - probability, 1),
      );
    }
    shares = counts.map((count) => count / (real.length + PRIOR_UNITS));
  }
  return oddsNow();
}
