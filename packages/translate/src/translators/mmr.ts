import { definePlugin, z } from '@isogloss/core';
import { mmrTranslator } from '../regression/mmr-translator.js';
import { fitFsm, fitSpectrum } from '../regression/string-kernels.js';
import { orderOption, searchOptions } from './options.js';

// Maximum margin regression from one string kernel's feature space to another's: Shawe-Taylor, Hardoon,
// Wang and Szedmak, "Correlation for multilingual analysis" (2006).

const options = {
  ...searchOptions,
  order: orderOption(7, 'the kernel'),
  c: z.number().positive().max(1e6).default(1).describe('The cost of a margin violation'),
  tolerance: z
    .number()
    .min(1e-6)
    .max(0.5)
    .default(0.01)
    .describe('How far from optimal any one pair may be left'),
};

export const mmr = definePlugin('translator', {
  name: 'mmr',
  description: 'Maximum margin regression on the blended spectrum kernel',
  module: import.meta.url,
  options,
  create: (settings) =>
    mmrTranslator((corpus) => fitSpectrum(corpus, corpus.terms.length, settings.order), settings),
});

export const mmrFsm = definePlugin('translator', {
  name: 'mmr-fsm',
  description: 'Maximum margin regression on the Fisher kernel of a finite state machine',
  module: import.meta.url,
  options: {
    ...options,
    smoothing: z.number().min(1e-6).max(1e6).default(1).describe('Added to the count of every transition'),
  },
  create: (settings) =>
    mmrTranslator(
      (corpus) => fitFsm(corpus, corpus.terms.length, settings.order, settings.smoothing),
      settings,
    ),
});
