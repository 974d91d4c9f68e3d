import { definePlugin, type Input, type PairRecord, type Reader, z } from '@isogloss/core';
import { likeness } from '../languages.js';
import { LIMITS, recordTooLarge } from '../limits.js';

const NO_ENTRY = { text: '', line: 0, isFuzzy: false, isClosed: true };

type Entry = typeof NO_ENTRY;

export const poReader = definePlugin('reader', {
  name: 'po',
  description: 'A gettext catalogue: a pair for each translated message, and one more for its plural',
  options: {
    fuzzy: z.boolean().default(false).describe('Also take the translations that are marked as guesses'),
  },
  create: ({ fuzzy }): Reader => ({
    extensions: ['.po', '.pot'],
    recognizes: (lines) => lines.some((line) => line.startsWith('msgid "')),
    pairs: (input) => readPo(input, fuzzy),
  }),
});

/** The header's charset is not trusted: editors save as UTF-8 and leave it as it was. */
async function* readPo(input: Input, takeFuzzy: boolean): AsyncGenerator<PairRecord> {
  const { po } = await import('gettext-parser');
  let isReversed = false;
  for await (const { text, line, isFuzzy, isClosed } of entriesOf(input)) {
    let catalogue: ReturnType<typeof po.parse> | undefined;
    try {
      catalogue = po.parse(text);
    } catch {
      // Reported below, with the line in the file rather than in the entry.
    }
    const [message] = Object.values(catalogue?.translations ?? {}).flatMap((context) =>
      Object.values(context),
    );
    if (message?.msgstr === undefined || !isClosed) {
      input.reject('The entry is not a msgid with its msgstr, each in closed quotes.', line);
    } else if (message.msgid === '') {
      const [language, wanted] = [catalogue?.headers?.Language, input.languages];
      if (language && wanted)
        isReversed = likeness(language, wanted.source) > likeness(language, wanted.target);
    } else if (!message.msgstr[0]) input.leaveOut('untranslated', line);
    else if (isFuzzy && !takeFuzzy) input.leaveOut('fuzzy', line);
    else {
      for (const [form, original] of [message.msgid, message.msgid_plural].entries()) {
        const translation = message.msgstr[form];
        if (!original || !translation) continue;
        yield isReversed
          ? { line, source: translation, target: original }
          : { line, source: original, target: translation };
      }
    }
  }
}

/** Cuts the file into entries without their comments, so that it streams and a fault has a line number. */
async function* entriesOf(input: Input): AsyncGenerator<Entry> {
  let entry = { ...NO_ENTRY };
  let hasTranslation = false;
  for await (const { text: untrimmed, line } of input.lines()) {
    const text = untrimmed.trim();
    if (hasTranslation && /^(#|msgctxt|msgid)/.test(text)) {
      yield entry;
      [entry, hasTranslation] = [{ ...NO_ENTRY }, false];
    }
    // The flags above an obsolete entry are that entry's.
    if (text.startsWith('#~')) entry.isFuzzy = false;
    else if (text.startsWith('#,')) entry.isFuzzy ||= /\bfuzzy\b/.test(text);
    if (text === '' || text.startsWith('#')) continue;
    entry.line ||= line;
    if (entry.text.length + text.length > LIMITS.unitBytes) {
      throw recordTooLarge({ file: input.name, line: entry.line }, 'An entry', LIMITS.unitBytes);
    }
    // The parser forgives a string that is never closed, as in a file that was cut short.
    entry.isClosed &&= text.endsWith('"');
    entry.text += `${text}\n`;
    hasTranslation ||= text.startsWith('msgstr');
  }
  if (entry.text !== '') yield entry;
}
