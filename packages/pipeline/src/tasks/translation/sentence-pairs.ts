import type { Document } from '@isogloss/core';
import {
  bothSides,
  type Context,
  definePlugin,
  IsoglossError,
  parseOptions,
  SIDES,
  type Sides,
  type Tokens,
  z,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { splitWords } from '@isogloss/translate';
import { inContentOrder, sidesOf } from '../../inputs/documents.js';
import { counted } from '../../model/notes.js';

export type SentencePair = Sides<Document>;

/** Word alignment is cubic in a sentence's length. */
const MOST_WORDS = 100;

const wordsAndMarks = definePlugin('tokenizer', {
  name: 'words-and-marks',
  create: () => ({ tokenize: splitWords }),
});

const languagesSchema = z.object({
  languages: z.strictObject({ source: z.string().min(1), target: z.string().min(1) }),
});

export function languagesOf(options: { readonly languages: Sides<string> }): Sides<string> {
  return parseOptions(languagesSchema, options, 'training').languages;
}

/** The pairs that are short enough to be sentences, in an order that their content fixes. */
export function usableSentences(
  pairs: readonly SentencePair[],
  role: string,
  languages: Sides<string>,
  context: Context,
): SentencePair[] {
  const usable = pairs.filter((pair) =>
    SIDES.every((side) => {
      const { length } = splitWords(pair[side].text, languages[side]);
      return length > 0 && length <= MOST_WORDS;
    }),
  );
  if (usable.length === 0) {
    throw new IsoglossError('input', `No ${role} pair has from 1 to ${MOST_WORDS} words on each side.`, {
      remedy: 'Give pairs of sentences: `isogloss align --segments` finds them in documents.',
    });
  }
  if (usable.length < pairs.length) {
    const skipped = counted(pairs.length - usable.length, `${role} pair`);
    context.note(`Left out ${skipped} with a side that is empty or over ${MOST_WORDS} words.`);
  }
  return inContentOrder(usable, context.seed);
}

/** With their punctuation, which a translation must keep. */
export function tokensOf(
  pairs: readonly SentencePair[],
  languages: Sides<string>,
  context: Context,
): Sides<Tokens> {
  const [documents, tokenizer] = [sidesOf(pairs), { plugin: wordsAndMarks, options: {} }];
  return bothSides(
    (side) => createBatch(documents[side], { language: languages[side], tokenizer }, context).tokens,
  );
}
