import { formatSignature } from '@isogloss/report';
import { contentHash } from '../jobs/content-hash.js';
import { VERSION } from '../jobs/version.js';
import { hashOfPairs } from './corpus.js';
import type { Plan } from './plan.js';
import { pluginsNamedIn, type Variant } from './variants.js';

const short = (hash: string): string => hash.slice(0, 8);

/** Gives the signature of figures that come from some of the plan's methods. */
export function signerFor({ experiment, corpus, plugins }: Plan): (variants: readonly Variant[]) => string {
  const { data, dev, test, languages, dictionary } = corpus;
  const { folds, test: tested, validation = 0 } = experiment.split;
  const split = folds === undefined ? `test=${tested},validation=${validation}` : `${folds}-fold`;
  const ofData =
    data.length === 0
      ? { data: experiment.task }
      : {
          data: short(contentHash([data, dev, test].map(hashOfPairs))),
          pairs: data.length + dev.length + test.length,
          langs: `${languages.source}-${languages.target}`,
          split: test.length > 0 ? 'fixed' : split,
        };
  const metricPlugins = pluginsNamedIn(experiment.metrics, plugins);
  return (variants) => {
    const stamps = [...variants.flatMap((variant) => variant.plugins), ...metricPlugins];
    const seesDictionary = variants.some((variant) => variant.dictionary !== false);
    return formatSignature({
      ...ofData,
      dictionary: seesDictionary && dictionary !== undefined ? short(dictionary.hash) : undefined,
      seeds: experiment.seeds.join(','),
      settings: short(
        contentHash(variants.map(({ settings, trainingPairs }) => ({ settings, trainingPairs }))),
      ),
      plugins: [...new Set(stamps.map(({ name, codeHash }) => `${name}@${short(codeHash)}`))].join(','),
      version: VERSION,
    });
  };
}
