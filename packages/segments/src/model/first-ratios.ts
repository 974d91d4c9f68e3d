import { bothSides, type Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import type { Parameters } from './parameters.js';
import { shapesWith } from './shapes.js';

/** The usual log ratio of the numbers of sentences in a text and its translation, and that of a free translation. */
const SPLITTING = { usual: 0.15, free: 0.35 };
/** With fewer sentences a side, lengths cannot tell one ratio from another. */
const LEAST_SENTENCES = 40;

interface LogRatios {
  /** Of the whole texts' lengths: right unless a part is missing. */
  readonly ofTotals: number;
  /** Of the mean sentences' lengths: right unless the translator split or merged more often one way. */
  readonly ofMeans: number;
  readonly sentences: number;
}

/** A guess at a job's log ratio of lengths: that of its totals, as far as its sentences make that likely. */
export function guessLogRatio(texts: Sides<Text>): number {
  const { ofTotals, ofMeans } = logRatiosOf(texts);
  return Math.max(ofMeans - SPLITTING.usual, Math.min(ofMeans + SPLITTING.usual, ofTotals));
}

/**
 * The parameters from which to start on a pair of documents, the likeliest first. Each ratio of lengths implies how
 * often the translator split or merged, and so the shares of the shapes.
 */
export function firstParameters(texts: Sides<Text>, job: Parameters): Parameters[] {
  const { ofTotals, ofMeans, sentences } = logRatiosOf(texts);
  if (sentences < LEAST_SENTENCES) return [job];
  const ratios: number[] = [];
  for (const ratio of [ofTotals, job.logRatio, ofMeans + SPLITTING.free, ofMeans - SPLITTING.free, ofMeans])
    if (ratios.every((other) => Math.abs(ratio - other) >= SPLITTING.usual)) ratios.push(ratio);
  return ratios.map((logRatio) => ({
    ...job,
    logRatio,
    shapes: shapesWith(logRatio - ofMeans).map(Math.log),
  }));
}

function logRatiosOf(texts: Sides<Text>): LogRatios {
  const { source, target } = bothSides((side) => {
    const { characters, chances, untranslated } = texts[side];
    let [length, sentences] = [1, 1];
    for (const [piece, chance] of chances.entries()) {
      if (untranslated[piece]) continue;
      length += characters[piece + 1] - characters[piece];
      sentences += chance;
    }
    return { length, sentences };
  });
  const ofTotals = Math.log(target.length / source.length);
  return {
    ofTotals,
    ofMeans: ofTotals - Math.log(target.sentences / source.sentences),
    sentences: Math.min(source.sentences, target.sentences),
  };
}
