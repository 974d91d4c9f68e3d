import { type AssignedPair, type Assignment, type Hypothesis, quantiles } from '@isogloss/alignment';
import { bothSides, type Sides } from '@isogloss/core';
import type { TranslationEvidence } from '@isogloss/segments';
import type { Setting } from '../model/embedder.js';
import type { Conclusion } from './alignment.js';
import type { PairKind } from './options.js';
import { lineUpSentences } from './sentence-task.js';
import type { Pool } from './tidy/pool.js';

/** This many of the likeliest pairs show what kind of pairs the job holds. */
const SAMPLE = 40;
/** A source's best few candidates are read, the most doubtful first. A probability this close to 0 or 1 is in no doubt. */
const DOUBTFUL = { candidates: 3, margin: 0.005 };
/** At most this many pairs are read or, where that is more, this many for each source. */
const MOST_READ = { pairs: 20_000, perSource: 0.2 };
/** The characters of one side that are read, shared out among the pairs. Of a longer pair, the same leading share of both. */
const CHARACTERS = { all: 150_000, leastOfPair: 1600 };

// Chosen on dev splits of help pages, news, speeches, captions and single sentences. bench/alignment.js measures a change.

/** The logistic regression of `logRatioOf`. */
const JUDGE = { slope: 2, bar: 6.5, brevity: 1.4, shortfall: 0.01 };
/** With this many twins for each mate, non-mates line up twice as often as the judge expects. */
const USUAL_TWINS = 0.004;
/** The log likelihood ratio per sentence that comparable texts seldom reach. */
const CLEARLY_LINED_UP = 6;
/** The log odds that a job's mates are translations: beforehand, and again for each pair that clearly lines up. */
const TRANSLATIONS_LOG_ODDS = 3;
/** Below this chance of translations, the mates are taken as comparable. */
const LEAST_CHANCE = 0.2;
/** By chance, this share of the likeliest comparable pairs line up, and this share of the documents without a mate stand out. */
const BY_CHANCE = { linedUp: 0.1, standOut: 0.04 };

/** What speaks for translations is bounded by the sample, so the sample stands for no more mates than this against them. */
const MOST_WITNESSES = 5 * SAMPLE;

export interface Hearing {
  readonly pools: Sides<Pool>;
  readonly setting: Setting;
  readonly expect?: PairKind;
  /** Whether the first probabilities rest on a model's known pairs, and so allow for what stands out by chance. */
  readonly isCalibrated: boolean;
  /** The share of the documents that have a twin in their own language. */
  readonly twins: number;
}

export interface SentenceEvidence {
  readonly kind: Conclusion['kind'];
  readonly hypotheses: readonly Hypothesis[];
  /** Whether a runner-up lined up as a translation does, which shows pages from one template. */
  readonly hasTwins?: boolean;
}

interface Heard {
  readonly logRatios: readonly number[];
  readonly bestRunnerUp: number;
}

/**
 * Two pages on one topic stand out as mates do, but only the sentences of translations line up. If the job's mates
 * are translations, that counts for or against each pair; if they are only comparable, it plays no part.
 */
export function weighSentences(first: Assignment, hearing: Hearing): SentenceEvidence {
  const { expect, twins, isCalibrated } = hearing;
  const sample = first.links.slice(0, SAMPLE);
  // No sentences expose the comparable texts that stand out by chance, twins among them. A calibration allows for the others.
  const lookalikes = Math.max(twins, isCalibrated ? 0 : BY_CHANCE.standOut);
  const comparable = { chance: 1, pairs: [], lookalikes };
  if (expect === 'comparable' || sample.length === 0)
    return { kind: expect ?? 'unknown', hypotheses: [comparable] };
  const pairs = [...sample, ...doubtfulPairs(first, sample)];
  const hear = (some: readonly AssignedPair[]): Heard =>
    beyondRunnersUp(logRatiosOf(alignSentences(some, hearing), sample.length), some, first, hearing);
  // More pairs teach the sentence aligner more words, so the sample is read again with the others.
  const early = hear(pairs.slice(0, 3 * SAMPLE));
  const chance = expect === undefined ? chanceOfTranslations(first, early.logRatios, hearing) : 1;
  // Single sentences, or a mixed job, may line up too seldom to go by, and yet far more often than comparable texts.
  const isRare = linedUpAmong(sample, early.logRatios) < 2 * BY_CHANCE.linedUp * sample.length;
  const otherwise = isRare ? 'comparable' : 'unknown';
  if (chance < LEAST_CHANCE) return { kind: otherwise, hypotheses: [comparable] };
  const { logRatios, bestRunnerUp } = early.logRatios.length === pairs.length ? early : hear(pairs);
  const linedUp = new Set(pairs.filter((_, at) => logRatios[at] > 0).map(({ source }) => source));
  // Scores alone miss the mates of a small job on one subject, whose sentences show them.
  const mates = Math.max(first.mates, linedUp.size);
  // Only two documents that both lack a mate can be taken for a pair as twins.
  const { length } = first.links;
  const twinsPerMate = (twins * (length - mates) ** 2) / length / (1 + mates);
  const translations = {
    chance,
    lookalikes: twins,
    pairs: pairs.map(({ source, target }, at) => ({
      source,
      target,
      // Twins line up without being mates, and some mates fail to even among translations.
      logRatio: Math.log(Math.exp(logRatios[at]) / (1 + twinsPerMate / USUAL_TWINS) + DOUBTFUL.margin),
    })),
  };
  // The chance is high in a job where nothing stands out, too, which shows no kind.
  const isShown = chance > logistic(TRANSLATIONS_LOG_ODDS);
  return {
    kind: expect ?? (isShown ? 'translations' : chance > 0.5 ? 'unknown' : otherwise),
    hypotheses: [translations, { ...comparable, chance: 1 - chance }],
    hasTwins: bestRunnerUp > JUDGE.slope,
  };
}

function doubtfulPairs(first: Assignment, sample: readonly AssignedPair[]): AssignedPair[] {
  const doubtOf = ({ probability }: AssignedPair): number => Math.min(probability, 1 - probability);
  const sampled = new Map(sample.map(({ source, target }) => [source, target]));
  return first.links
    .filter(({ probability }) => probability < 1 - DOUBTFUL.margin)
    .flatMap(({ source }) => first.candidatesOf(source).slice(0, DOUBTFUL.candidates))
    .filter((pair) => doubtOf(pair) > DOUBTFUL.margin && sampled.get(pair.source) !== pair.target)
    .sort((a, b) => doubtOf(b) - doubtOf(a))
    .slice(0, Math.max(MOST_READ.pairs, MOST_READ.perSource * first.links.length));
}

function alignSentences(pairs: readonly AssignedPair[], { pools, setting }: Hearing): TranslationEvidence[] {
  const most = Math.max(CHARACTERS.leastOfPair, CHARACTERS.all / Math.max(pairs.length, SAMPLE / 4));
  const texts = pairs.map((pair) => {
    const { source, target } = bothSides((side) => pools[side].documents[pair[side]].text.normalize());
    const share = Math.min(1, most / Math.max(source.length, target.length));
    return {
      source: source.slice(0, Math.ceil(share * source.length)),
      target: target.slice(0, Math.ceil(share * target.length)),
    };
  });
  return lineUpSentences(texts, setting);
}

/**
 * Translations against other candidates, which were picked for their shared words and so line up in part:
 * slope · (asinh L − ln(shortfall) − bar). L is the log likelihood ratio against unrelated texts. The shortfall is how
 * much less of the pair lines up than of the job's good translations, which the first `sampled` pairs show. The bar is
 * higher for few sentences, whose order adds little to the words that the score has counted already.
 */
function logRatiosOf(found: readonly TranslationEvidence[], sampled: number): number[] {
  const coverages = found
    .slice(0, sampled)
    .filter(
      ({ logRatio, sentences }) => 2 * logRatio > CLEARLY_LINED_UP * (sentences.source + sentences.target),
    )
    .map(({ coverage }) => coverage);
  const [usual] = coverages.length === 0 ? [1] : quantiles(coverages, [0.75]);
  return found.map(({ logRatio, coverage, sentences }) => {
    if (Math.min(sentences.source, sentences.target) === 0) return 0;
    const shortfall = JUDGE.shortfall + Math.max(0, usual - coverage);
    const bar = JUDGE.bar + JUDGE.brevity / (sentences.source + sentences.target);
    return JUDGE.slope * (Math.asinh(logRatio) - Math.log(shortfall) - bar);
  });
}

/** Runners-up are no mates, so what they reach as often as pairs stand out by chance says nothing. A small job counts as `SAMPLE` sources more. */
function beyondRunnersUp(
  logRatios: readonly number[],
  pairs: readonly AssignedPair[],
  { links }: Assignment,
  { pools }: Hearing,
): Heard {
  const familiesOf = ({ source, target }: AssignedPair): number =>
    pools.source.originals[source] * pools.target.distinct + pools.target.originals[target];
  // A near-duplicate of the linked document is no runner-up, and those of a runner-up count once.
  const seen = new Set(links.map(familiesOf));
  const ofRunnersUp = logRatios.filter((_, at) => seen.size < seen.add(familiesOf(pairs[at])).size);
  const rank = Math.ceil(BY_CHANCE.standOut * (links.length + SAMPLE));
  const byChance = Math.max(0, ofRunnersUp.sort((a, b) => b - a)[rank - 1] ?? 0);
  return {
    logRatios: logRatios.map((logRatio) => logRatio - byChance),
    bestRunnerUp: ofRunnersUp[0] ?? -Infinity,
  };
}

/**
 * Pairs that line up speak for translations. Those that stand out and do not line up speak against, once there are
 * more than chance explains, whose number is taken as geometric.
 */
function chanceOfTranslations(
  { links, mates }: Assignment,
  logRatios: readonly number[],
  { isCalibrated }: Hearing,
): number {
  const sample = links.slice(0, SAMPLE);
  const linedUp = linedUpAmong(sample, logRatios);
  let [likely, likelyLinedUp] = [Number.MIN_VALUE, 0];
  for (const [at, { probability }] of sample.entries()) {
    likely += probability;
    likelyLinedUp += probability * chanceOfLiningUp(logRatios[at]);
  }
  const inFavour = TRANSLATIONS_LOG_ODDS * (1 + Math.max(0, linedUp - BY_CHANCE.linedUp * sample.length));
  const witnesses = mates / (isCalibrated ? 1 : 1 + BY_CHANCE.standOut * links.length);
  const against = Math.min(witnesses, MOST_WITNESSES) * (1 - likelyLinedUp / likely);
  return logistic(inFavour - against);
}

/** The expected number. `logRatios` starts with those of the sample. */
function linedUpAmong(sample: readonly AssignedPair[], logRatios: readonly number[]): number {
  return sample.reduce((sum, _, at) => sum + chanceOfLiningUp(logRatios[at]), 0);
}

function chanceOfLiningUp(logRatio: number): number {
  return logistic(logRatio - JUDGE.slope);
}

function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
