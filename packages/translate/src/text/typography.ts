import { parseState, type Sentence, type Sides, type State, z } from '@isogloss/core';
import { capitalise, casingSchema, learnCasing, openCasing, sentenceStarts } from './casing.js';
import { learnSpacing, openSpacing, spacingSchema } from './spacing.js';
import { isMark, splitPieces } from './split.js';

/** How the target language uses capitals and spaces. */
export interface Typography {
  /** A translation as plain text. Its original lends the spelling of copied words, and the first capital. */
  write(translation: Sentence, original: string): string;
  save(): State;
}

const stateSchema = z.object({
  languages: z.object({ source: z.string(), target: z.string() }),
  casing: casingSchema,
  spacing: spacingSchema,
  /** Whether most texts begin with a capital. It decides when the source's script has none. */
  capitals: z.boolean(),
});

/** Learns from texts in the target language. No rule in it belongs to one language. */
export function learnTypography(texts: readonly string[], languages: Sides<string>): Typography {
  const pieces = texts.map((text) => splitPieces(text, languages.target));
  const capitals = 2 * texts.filter(beginsWithCapital).length > texts.length;
  return restoreTypography({
    languages,
    casing: learnCasing(pieces),
    spacing: learnSpacing(pieces),
    capitals,
  });
}

export function restoreTypography(state: State): Typography {
  const { languages, casing, spacing, capitals } = parseState(stateSchema, state);
  const [formsOf, join] = [openCasing(casing), openSpacing(spacing)];
  return {
    write(words, original) {
      const copies = new Map(
        splitPieces(original, languages.source).map(({ word, surface }) => [word, surface]),
      );
      const starts = sentenceStarts(words);
      const first = words.findIndex((word) => !isMark(word));
      const forms = formsOf(words).map((known, at) => {
        const form = known ?? copies.get(words[at]) ?? words[at];
        const isCapital = starts[at] && (at === first ? (beginsWithCapital(original) ?? capitals) : capitals);
        return isCapital ? capitalise(form, languages.target) : form;
      });
      return join(words, forms);
    },
    save: () => state,
  };
}

/** Undefined when the first letter has no case. */
function beginsWithCapital(text: string): boolean | undefined {
  const first = /[\p{L}\p{N}]/u.exec(text)?.[0] ?? '';
  return /\p{Cased}/u.test(first) ? !/\p{Ll}/u.test(first) : undefined;
}
