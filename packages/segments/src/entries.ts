import { bothSides, type Dictionary, type Sides, type Tokenizer } from '@isogloss/core';
import type { Bitext } from './bitext.js';

/** A translation between two terms of the job, with the probability of each given the other. */
export type Entry = Sides<number> & { readonly probability: Sides<number> };

/** The entries of a dictionary whose two words are in the job. */
export function entriesOf(dictionary: Dictionary, { terms }: Bitext): Entry[] {
  const { sourceGivenTarget, targetGivenSource } = dictionary;
  const entries: Entry[] = [];
  for (const [e, word] of dictionary.source.entries()) {
    const source = terms.source.get(word);
    const target = source === undefined ? undefined : terms.target.get(dictionary.target[e]);
    if (source === undefined || target === undefined) continue;
    const [backward, forward] = [sourceGivenTarget?.[e], targetGivenSource?.[e]];
    entries.push({
      source,
      target,
      probability: { source: backward ?? forward ?? 1, target: forward ?? backward ?? 1 },
    });
  }
  return entries;
}

/** A user's dictionary in the tokeniser's spelling. A phrase becomes the empty word, which no text has. */
export function tokenized(
  dictionary: Dictionary,
  languages: Sides<string>,
  tokenizer: Tokenizer,
  { terms }: Bitext,
): Dictionary {
  const words = bothSides((side) => {
    const seen = new Map<string, string>();
    return dictionary[side].map((word) => {
      const known = terms[side].has(word) ? word : seen.get(word);
      if (known !== undefined) return known;
      const tokens = tokenizer.tokenize(word, languages[side]);
      const token = tokens.length === 1 ? tokens[0] : '';
      seen.set(word, token);
      return token;
    });
  });
  return { ...dictionary, ...words };
}
