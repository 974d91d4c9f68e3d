import { definePlugin } from '@isogloss/core';
import { fitWordModel } from '../linear/sequence-features.js';
import { linearTranslator } from '../linear/translator.js';
import { orderOption, searchOptions, tuningOptions } from './options.js';

/** The eight features of Pharaoh (Koehn 2004), with a cost for swaps in the place of its distortion. */
export const phrase = definePlugin('translator', {
  name: 'phrase',
  description: 'Phrase-based translation with a Kneser-Ney language model and eight tuned weights',
  module: import.meta.url,
  options: { ...searchOptions, ...tuningOptions, order: orderOption(3, 'the language model') },
  create: (settings) =>
    linearTranslator(
      {
        local: {
          targetGivenSource: 0.4,
          sourceGivenTarget: 0.4,
          lexicalTargetGivenSource: 0.2,
          lexicalSourceGivenTarget: 0.2,
          words: 1.5,
          phrases: 0,
          swaps: -1.5,
        },
        sequence: (training) => [[fitWordModel(training, settings.order), 0.7]],
      },
      settings,
    ),
});
