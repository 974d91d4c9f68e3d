import { bothSides, type Dictionary, hashText, type Sides, seededRandom } from '@isogloss/core';
import { FAULTS, lenders, type Sampled } from './faults.js';
import { featuresOf, type Lengths } from './features.js';
import { type Example, type Lexicon, LONGEST_EXAMPLE, learnLexicon } from './learn-lexicon.js';
import { type FaultOdds, learnOdds } from './odds.js';
import { learnLengths, learnOpinionScale, type OpinionScale } from './scales.js';
import { type Identify, learnSpelling, type Spelling } from './spelling.js';
import { tokensOf } from './tokens.js';
import { openLexicon } from './word-evidence.js';

/** What a memory teaches about itself. It is plain data, which can be sent to a worker. */
export type Knowledge = {
  readonly lexicon: Lexicon;
  readonly spelling: Spelling;
  readonly lengths: Lengths;
  readonly opinionScale?: OpinionScale;
  /** For the even folds and for the odd ones, each learnt from the others. */
  readonly halves: readonly FaultOdds[];
};

export interface LearnOptions {
  readonly seed?: number;
  readonly dictionary?: Dictionary;
  /** Further evidence, such as the scores of a model that never saw these pairs. */
  readonly opinionsOf?: (pairs: readonly Sides<string>[]) => Promise<number[]>;
  /** Keeps texts in a third language from being learnt as the memory's own. */
  readonly identify?: Identify;
}

/** The pairs of tokens that the lexicon may learn from, and that it may visit over all folds. */
const MOST_MEETINGS = { sample: 12e6, folds: 36e6 };
const MOST_FOLDS = 8;
const MOST_SPOILT = 2500;
const MOST_ENTRIES = 200_000;
/** Spelling is soon learnt, and each of these has its language identified. */
const MOST_SPELT = 1500;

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
 * Learns from a sample of a memory. Most of it is taken to be sound, and each kind of fault is
 * learnt by telling the sample from a spoilt copy of itself.
 */
export async function learn(pairs: readonly Sides<string>[], options: LearnOptions = {}): Promise<Knowledge> {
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
  const opinions = await options.opinionsOf?.(cases.map(({ texts }) => texts));
  const opinionScale = options.opinionsOf && (await learnOpinionScale(pairs, options.opinionsOf));
  const describe = describer({ lexicon, lengths, opinionScale });
  const described = cases.map((its, at) => ({
    ...its,
    features: describe(its.texts, its.fold, opinions?.[at]),
  }));
  const halves = [0, 1].map((half) => learnOdds(described.filter(({ fold }) => fold % 2 !== half)));
  const spelling = learnSpelling(thinned(sample, MOST_SPELT / sample.length), folds, options.identify);
  return { lexicon, spelling, lengths, opinionScale, halves };
}

export function describer({
  lexicon,
  lengths,
  opinionScale: { centre, slope } = { centre: 0, slope: 0 },
}: Omit<Knowledge, 'spelling' | 'halves'>): (
  texts: Sides<string>,
  fold: number,
  opinion?: number,
) => number[] {
  const evidenceOf = openLexicon(lexicon);
  return (texts, fold, opinion = 0) => {
    const tokens = bothSides((side) => tokensOf(texts[side]));
    return featuresOf(tokens, evidenceOf(tokens, fold), lengths, slope * (opinion - centre));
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
