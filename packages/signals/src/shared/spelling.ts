import { definePlugin } from '@isogloss/core';
import { createWeighting, maxTermsOption, unitsOption, weightingOption } from '../terms/weighting.js';
import { KEEP_UNSEEN, sharedTermsSignal } from './shared-terms.js';

export const spelling = definePlugin('signal', {
  name: 'spelling',
  description: 'Words and parts of words that are spelt alike in both languages',
  options: {
    weighting: weightingOption,
    units: unitsOption('word', 'gram'),
    maxTerms: maxTermsOption(200_000),
  },
  create({ weighting, units, maxTerms }, registry) {
    const weightingOf = (unit: string) =>
      createWeighting(registry, weighting, { unit, maxTerms, ...KEEP_UNSEEN });
    return sharedTermsSignal(new Map(units.map((unit) => [`${unit}s`, weightingOf(unit)])));
  },
});
