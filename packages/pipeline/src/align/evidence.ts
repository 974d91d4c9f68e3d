import { type AssignedPair, type Assignment, type PairEvidence, quantiles } from '@isogloss/alignment';
import { bothSides, type Sides } from '@isogloss/core';
import { type TranslationEvidence, translationEvidence } from '@isogloss/segments';
import type { Setting } from '../model/embedder.js';
import type { Conclusion } from './alignment.js';
import type { PairKind } from './options.js';
import type { Pool } from './tidy/pool.js';

// Chosen on dev splits of help pages, news, speeches and single sentences. bench/alignment.js measures a change.

/** This many of the likeliest pairs show what kind of pairs the job holds. */
const SAMPLE = 40;
/** The sentences of a source's best few candidates are aligned, unless the probability is this close to 0 or 1: the most doubtful, if there are too many. */
const DOUBTFUL = { candidates: 3, margin: 0.005, most: 20_000 };
/** The characters of one side that are read, shared out among the pairs. Of a longer pair, the same leading share of both. */
const CHARACTERS = { all: 150_000, leastOfPair: 800 };
/**
 * The log likelihood ratio per sentence that divides translations from texts on one topic: the highest of a floor,
 * a share of what the job's translations reach, and what this share of its runners-up stays below.
 */
const BAR = { least: 1, shareOfUsual: 0.4, shareOfRunnersUp: 0.9 };
/** Sentences are not independent of each other or of the first score, so their evidence is scaled down and capped. */
const WEIGHT = { scale: 0.7, most: 9, mostPerSentence: 1.5 };
/** A page from the same template lines up in part. The cap falls by this times the shortfall of its coverage. */
const COVERAGE_SLOPE = 60;
/** Before any pair is seen, mates are translations with this chance. That counts as this many mates, and more in a larger job. */
const PRIOR = { share: 0.95, mates: 2, matesPerDocument: 0.03 };

export interface Hearing {
  readonly pools: Sides<Pool>;
  readonly setting: Setting;
  readonly expect?: PairKind;
  /** Whether the first probabilities rest on a model's known pairs. */
  readonly isCalibrated: boolean;
}

export interface SentenceEvidence {
  readonly kind: Conclusion['kind'];
  readonly pairs: readonly PairEvidence[];
}

interface Heard {
  readonly pairs: readonly AssignedPair[];
  readonly logRatios: readonly number[];
  /** τ */
  readonly share: number;
}

/**
 * Two pages on one topic stand out as mates do, but only the sentences of translations line up. If a share τ of the
 * job's mates are translations, a pair whose sentences have the likelihood ratio L gains the factor τL + 1 − τ.
 * τ is estimated by EM on the likeliest pairs. Where most mates are only comparable, sentences play no part.
 */
export function weighSentences(first: Assignment, hearing: Hearing): SentenceEvidence {
  const { expect, pools, isCalibrated } = hearing;
  const sample = first.links.slice(0, SAMPLE);
  if (expect === 'comparable' || sample.length === 0) return { kind: expect ?? 'unknown', pairs: [] };
  const mateOf = new Map(first.links.map(({ source, target }) => [source, target]));
  const inSample = new Set(sample.map(({ source, target }) => `${source} ${target}`));
  const doubtful = pools.source.documents
    .flatMap((_, source) => first.candidatesOf(source).slice(0, DOUBTFUL.candidates))
    .filter((pair) => doubtOf(pair) > DOUBTFUL.margin)
    .filter(({ source, target }) => !inSample.has(`${source} ${target}`))
    .sort((a, b) => doubtOf(b) - doubtOf(a))
    .slice(0, DOUBTFUL.most);
  const priorMates = isCalibrated ? 1 : PRIOR.mates + PRIOR.matesPerDocument * first.links.length;
  const hear = (pairs: readonly AssignedPair[]): Heard => {
    const logRatios = logRatiosOf(
      alignSentences(pairs, hearing),
      sample.length,
      (at) => mateOf.get(pairs[at].source) !== pairs[at].target,
    );
    const share = expect === undefined ? translatedShare(sample, logRatios, first.mates, priorMates) : 1;
    return { pairs, logRatios, share };
  };
  // More pairs teach the sentence aligner more words, so the sample is aligned again with the others.
  let heard = hear(doubtful.length <= 2 * SAMPLE ? [...sample, ...doubtful] : sample);
  if (heard.share >= 0.5 && heard.pairs.length < sample.length + doubtful.length)
    heard = hear([...sample, ...doubtful]);
  const { pairs, logRatios, share } = heard;
  if (share < 0.5) return { kind: 'comparable', pairs: [] };
  return {
    kind: expect ?? (logRatios.some((logRatio) => logRatio > 0) ? 'translations' : 'unknown'),
    pairs: pairs.map(({ source, target }, at) => ({
      source,
      target,
      logRatio: Math.log(share * Math.exp(logRatios[at]) + 1 - share),
    })),
  };
}

function doubtOf({ probability }: AssignedPair): number {
  return Math.min(probability, 1 - probability);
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
  return translationEvidence(
    texts,
    { languages: setting.languages, passes: 2 },
    { ...setting.context, note: () => {} },
  );
}

/** Against texts on the same topic, and not just unrelated ones. The first `sampled` pairs show what is usual. */
function logRatiosOf(
  found: readonly TranslationEvidence[],
  sampled: number,
  isRunnerUp: (at: number) => boolean,
): number[] {
  const measured = found.map(({ logRatio, coverage, sentences: { source, target } }) => {
    const sentences = Math.max(1, (source + target) / 2);
    return { sentences, coverage, perSentence: logRatio / sentences, least: BAR.least * (1 + 2 / sentences) };
  });
  const linedUp = measured.slice(0, sampled).filter(({ perSentence, least }) => perSentence > least);
  const [usual, usualCoverage] = (['perSentence', 'coverage'] as const).map(
    (key) =>
      quantiles(
        linedUp.map((each) => each[key]),
        [0.5],
      )[0],
  );
  // Candidates were picked for the words that they share, so even wrong ones line up a little. The zeros steady a small job.
  const ofRunnersUp = measured.filter((_, at) => isRunnerUp(at)).map(({ perSentence }) => perSentence);
  const [byChance] = quantiles(
    [...ofRunnersUp, ...new Array<number>(SAMPLE).fill(0)],
    [BAR.shareOfRunnersUp],
  );
  return measured.map(({ sentences, coverage, perSentence, least }, at) => {
    if (Math.min(found[at].sentences.source, found[at].sentences.target) === 0) return 0;
    const lead =
      WEIGHT.scale *
      Math.sqrt(sentences) *
      (perSentence - Math.max(least, byChance, BAR.shareOfUsual * usual));
    const cap = Math.max(-1, WEIGHT.most - COVERAGE_SLOPE * Math.max(0, usualCoverage - coverage));
    return Math.max(-WEIGHT.most, Math.min(lead, cap, WEIGHT.mostPerSentence * sentences));
  });
}

/** τ by EM. The sample is weighted to stand for all the job's `mates`. */
function translatedShare(
  sample: readonly AssignedPair[],
  logRatios: readonly number[],
  mates: number,
  priorMates: number,
): number {
  const weight = Math.max(1, mates / sample.reduce((sum, { probability }) => sum + probability, 1));
  let share = PRIOR.share;
  for (let step = 0; step < 20; step++) {
    let [translated, all] = [PRIOR.share * priorMates, priorMates];
    for (const [at, { probability }] of sample.entries()) {
      const [asTranslation, asComparable] = [share * Math.exp(logRatios[at]), 1 - share].map(
        (ratio) => ratio * probability,
      );
      const total = asTranslation + asComparable + 1 - probability;
      translated += (weight * asTranslation) / total;
      all += (weight * (asTranslation + asComparable)) / total;
    }
    share = translated / all;
  }
  return share;
}
