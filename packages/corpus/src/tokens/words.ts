import { definePlugin, type SpanVisitor, z } from '@isogloss/core';
import { normalize } from './normalize.js';
import { classOf, codePointAt, IDEOGRAPHIC, MARK, SEPARATOR, SOUTHEAST_ASIAN } from './scripts.js';
import { visitDictionaryWords, visitWindows } from './unspaced.js';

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
      const text = normalize(original, language);
      for (let start = 0, end = 0; start < text.length; start = end) {
        const script = classOf(codePointAt(text, start));
        end = runEnd(text, start, script);
        if (script === SEPARATOR || script === MARK) continue;
        if (script !== IDEOGRAPHIC && script !== SOUTHEAST_ASIAN) visit(text, start, end);
        else if (unspaced === 'dictionary') visitDictionaryWords(text, start, end, visit);
        else visitWindows(text, start, end, script === IDEOGRAPHIC ? 2 : 3, visit);
      }
    }
    function tokenize(text: string, language: string): string[] {
      const found: string[] = [];
      scan(text, language, (normalized, start, end) => found.push(normalized.slice(start, end)));
      return found;
    }
    return { scan, tokenize };
  },
});

function runEnd(text: string, start: number, script: number): number {
  let end = start;
  while (end < text.length) {
    const codePoint = codePointAt(text, end);
    const found = classOf(codePoint);
    if (found !== script && found !== MARK) break;
    end += codePoint > 0xffff ? 2 : 1;
  }
  return end;
}
