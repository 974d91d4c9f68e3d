import { definePlugin, z } from '@isogloss/core';
import { fitBilingualModel, fitClassModel, fitWordModel } from '../linear/sequence-features.js';
import { linearTranslator } from '../linear/translator.js';
import { fitRidge } from '../regression/ridge-fit.js';
import { orderOption, ridgeOptions, searchOptions, tuningOptions } from './options.js';

export const combined = definePlugin('translator', {
  name: 'combined',
  description:
    'Phrase-based translation with the ridge score, learnt swaps, three language models and a vote',
  module: import.meta.url,
  options: {
    ...searchOptions,
    ...tuningOptions,
    ...ridgeOptions,
    order: orderOption(5, 'the language models of words and of classes'),
    classes: z.int().min(2).max(1000).default(100).describe('How many classes the target words are put in'),
    voters: z
      .int()
      .min(1)
      .max(1000)
      .default(100)
      .describe('How many of the best translations vote; 1 gives the best'),
  },
  create: (settings) =>
    linearTranslator(
      {
        local: {
          targetGivenSource: 0.3,
          sourceGivenTarget: 0.3,
          lexicalTargetGivenSource: 0.15,
          lexicalSourceGivenTarget: 0.15,
          rarity: 0,
          droppedWords: 0,
          addedWords: 0,
          words: 2.5,
          phrases: 0,
          fallbacks: -2,
          swaps: 0,
          swappedWords: -0.1,
          movesEarlier: 0.3,
          movesLater: 0.3,
        },
        sequence: (training, context) => [
          [fitWordModel(training, settings.order), 0.4],
          [fitClassModel(training, settings.classes, settings.order), 0.2],
          [fitBilingualModel(training, 3), 0.1],
          [
            {
              name: 'ridge',
              model: fitRidge(training.pairs, { ...settings, order: 2 }, context),
              merge: 'endings',
            },
            0.5,
          ],
        ],
      },
      settings,
    ),
});
