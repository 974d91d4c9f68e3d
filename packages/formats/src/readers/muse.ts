import { definePlugin, type Input } from '@isogloss/core';

export const museReader = definePlugin('reader', {
  name: 'muse',
  create: () => ({
    extensions: [],
    async *dictionary(input: Input) {
      for await (const { text, line } of input.lines()) {
        const [source, target] = text.split(text.includes('\t') ? '\t' : ' ');
        if (target) yield { source, target, line };
      }
    },
  }),
});
