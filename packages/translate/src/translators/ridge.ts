import { definePlugin } from '@isogloss/core';
import { linearTranslator } from '../linear/translator.js';
import { fitRidge } from '../regression/ridge-fit.js';
import { ridgeOptions, searchOptions, tuningOptions } from './options.js';

export const ridge = definePlugin('translator', {
  name: 'ridge',
  description:
    'Ridge regression between counts of words and word pairs, with tuned costs for words and swaps',
  module: import.meta.url,
  options: { ...searchOptions, ...tuningOptions, ...ridgeOptions },
  create: (settings) =>
    linearTranslator(
      {
        local: { words: 2, swaps: -1 },
        sequence: ({ pairs }, context) => [
          [{ name: 'ridge', model: fitRidge(pairs, { ...settings, order: 2 }, context), merge: 'equal' }, 2],
        ],
      },
      settings,
    ),
});
