import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { parseNumber } from '../numbers.js';
import { fieldsOf, parseLines, SPACES } from '../parse-lines.js';
import { isGlossaryComment, isKnownName } from '../tables/fields.js';

type Entry = { source: string; target: string; targetGivenSource?: number };

export const museReader = definePlugin('reader', {
  name: 'muse',
  description:
    'A word list as in MUSE or OmegaT: source, target and perhaps a weight or a remark, between spaces or tabs',
  create: (): Reader => ({
    extensions: [],
    dictionary(input) {
      const first = input.firstLines()[0]?.line;
      const hasTabs = input.firstLines().every(({ text }) => text.includes('\t') || text.startsWith('#'));
      return parseLines(input, 'source target [weight], with tabs if an entry has spaces', (text, line) => {
        if (hasTabs && isGlossaryComment(text)) return null;
        const entry = parseEntry(text, line, input);
        return line === first && entry !== undefined && isHeader(entry) ? null : entry;
      });
    },
  }),
});

function isHeader({ source, target }: Entry): boolean {
  return source !== target && [source, target].every(isKnownName);
}

function parseEntry(text: string, line: number, input: Input): Entry | undefined {
  const trimmed = text.trim();
  const hasTabs = trimmed.includes('\t');
  const [source, target, third, more] = trimmed.split(hasTabs ? /\t+/ : SPACES, 4);
  if (target === undefined || more !== undefined) return undefined;
  if (third === undefined) return { source, target };
  const targetGivenSource = parseNumber(third);
  // After a tab, whatever is not meant as a number is a remark, such as the part of speech.
  if (targetGivenSource === undefined)
    return hasTabs && !/^([-+.,\de%]+|nan|-?inf(inity)?)$/i.test(third) ? { source, target } : undefined;
  if (!hasTabs && (source === 'NULL' || target === 'NULL')) {
    throw fault(
      input,
      'This is a table from Moses or from GIZA++, which order their columns differently.',
      'Say which with --dictionary-format moses or giza, or give the file its usual name.',
      line,
    );
  }
  return { source, target, targetGivenSource };
}

export const hunalignReader = definePlugin('reader', {
  name: 'hunalign',
  description: "hunalign's dictionary: target @ source",
  create: (): Reader => ({
    extensions: [],
    recognizes: (lines) => lines.filter((line) => line.includes(' @ ')).length > lines.length / 2,
    dictionary: (input) =>
      parseLines(input, 'target @ source', (text) => {
        const sides = fieldsOf(text, ' @ ', 2);
        return sides && { source: sides[1], target: sides[0] };
      }),
  }),
});
