import { definePlugin } from '@isogloss/core';

export const jsonlReader = definePlugin('reader', {
  name: 'jsonl',
  create: () => ({
    extensions: ['.jsonl'],
    recognizes: (lines: readonly string[]) => lines[0].startsWith('{'),
    async *documents(input: import('@isogloss/core').Input) {
      for await (const { text, line } of input.lines())
        if (text.trim()) {
          const r = JSON.parse(text);
          yield { ...r, id: r.id?.toString(), line };
        }
    },
    async *pairs(input: import('@isogloss/core').Input) {
      for await (const { text, line } of input.lines())
        if (text.trim()) {
          const r = JSON.parse(text);
          yield { ...r, id: r.id?.toString(), label: r.label?.toString(), line };
        }
    },
  }),
});
