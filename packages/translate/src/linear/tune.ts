import type { Context, Sentence, Sides, Task } from '@isogloss/core';
import { type Batch, eachSource, mapSources } from '../search/batches.js';
import type { Codec } from '../search/word-book.js';
import { extendHash } from '../sequences.js';
import { MAX_WORDS } from '../text/cut.js';
import { addNgrams, noNgrams, statisticsOf } from './bleu-statistics.js';
import { maximiseExpectedBleu, type Pool } from './expected-bleu.js';
import { type LinearModel, search } from './model.js';

interface TuningBatch extends Batch<LinearModel> {
  readonly references: readonly (readonly number[])[];
}

/** A translation as tuning sees it. The key tells it from those of other rounds. */
interface Sample {
  readonly key: number;
  readonly features: readonly number[];
  readonly statistics: readonly number[];
}

const CANDIDATES = 100;
/** Tuning needs varied good translations, not the very best, and a narrow beam finds those in less time. */
const MAX_BEAM = 30;

/** Translates the dev sentences, fits the weights to all translations so far, and goes round again. */
export function tuneWeights(
  model: LinearModel,
  dev: Sides<readonly Sentence[]>,
  codec: Codec,
  rounds: number,
  context: Context,
): readonly number[] {
  const usable = [...dev.source.keys()].filter(
    (d) => dev.source[d].length > 0 && dev.source[d].length <= MAX_WORDS && dev.target[d].length > 0,
  );
  if (usable.length === 0) {
    if (rounds > 0)
      context.note(`There is no dev pair of up to ${MAX_WORDS} words, so the weights keep their defaults.`);
    return model.weights;
  }
  const sources = usable.map((d) => codec.encode(dev.source[d]));
  const references = usable.map((d) => codec.encodeTarget(dev.target[d], dev.source[d]));
  const samples = usable.map(() => new Map<number, Sample>());

  let { weights } = model;
  for (let round = 1; round <= rounds; round++) {
    const input = { model: { ...model, weights, beam: Math.min(model.beam, MAX_BEAM) }, sources, references };
    for (const [d, found] of mapSources(
      sampleTask,
      input,
      `Tuning, round ${round} of ${rounds}`,
      context,
    ).entries()) {
      for (const sample of found) samples[d].set(sample.key, sample);
    }
    weights = maximiseExpectedBleu(
      samples.map((own) => toPool([...own.values()])),
      weights,
      model.weights,
    );
  }
  return weights;
}

function toPool(samples: readonly Sample[]): Pool {
  const pack = (part: 'features' | 'statistics'): Float64Array => {
    const rows = new Float64Array(samples.length * samples[0][part].length);
    for (const [row, sample] of samples.entries()) rows.set(sample[part], row * sample[part].length);
    return rows;
  };
  return { features: pack('features'), statistics: pack('statistics') };
}

export const sampleTask: Task<TuningBatch, Sample[][]> = {
  module: import.meta.url,
  name: 'sampleTask',
  open: ({ model, sources, references }) =>
    eachSource(sources, (source, d) => {
      const reference = addNgrams(noNgrams(), references[d]);
      const { candidates, scorer } = search(model, source, CANDIDATES);
      return candidates.map(({ steps, words }) => ({
        key: words.reduce(extendHash, 0),
        features: scorer.featuresOf(steps),
        statistics: statisticsOf(words, reference, references[d].length),
      }));
    }),
};
