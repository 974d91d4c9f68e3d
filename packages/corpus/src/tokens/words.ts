import { definePlugin, type SpanVisitor, z } from '@isogloss/core';
import { normalize } from './normalize.js';
import { visitRuns } from './scripts.js';
import { visitCharacters, visitDictionaryWords } from './unspaced.js';

export const words = definePlugin('tokenizer', {
  name: 'words',
  description: 'Runs of letters and digits in any script, in lower case',
  module: import.meta.url,
  options: {
    unspaced: z
      .enum(['characters', 'dictionary'])
      .default('characters')
      .describe('How to cut scripts without spaces: into overlapping characters, or by Intl.Segmenter'),
  },
  create({ unspaced }) {
    function scan(original: string, language: string, visit: SpanVisitor): void {
      visitRuns(
        normalize(original, language),
        visit,
        unspaced === 'dictionary' ? visitDictionaryWords : visitCharacters,
      );
    }
    function tokenize(text: string, language: string): string[] {
      const found: string[] = [];
      scan(text, language, (normalized, start, end) => found.push(normalized.slice(start, end)));
      return found;
    }
    return { scan, tokenize };
  },
});
