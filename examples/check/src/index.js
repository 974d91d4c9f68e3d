import { defineCheck, definePlugin, z } from '@isogloss/core';

/** A check that is sure of what it finds. */
export const trademarks = defineCheck({
  name: 'trademarks',
  reason: 'a ® or ™ is missing',
  module: import.meta.url,
  /** @param {import('@isogloss/core').Sides<string>} pair */
  suspect: ({ source, target }) => ['®', '™'].some((mark) => source.includes(mark) && !target.includes(mark)),
});

/** A check with an option, which gives a probability. */
export const width = definePlugin('check', {
  name: 'width',
  description: 'A short text whose translation still fits its label',
  module: import.meta.url,
  options: { most: z.int().min(1).default(40).describe('The characters that a label holds') },
  create: ({ most }) => ({
    reason: 'too long for its label',
    /** @param {import('@isogloss/core').Sides<string>} pair */
    suspect: ({ source, target }) => (source.length <= most / 2 && target.length > most ? 0.8 : 0),
  }),
});
