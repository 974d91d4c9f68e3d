import { type Context, otherSide, type Side, type Sides, type Tokens } from '@isogloss/core';

const LEAST_WORDS = 30;

/** Warns when the words given for `side` are mostly those known from the other side. */
export function noteSwappedSides(
  given: Tokens,
  side: Side,
  vocabularyOf: (side: Side) => readonly string[],
  languages: Sides<string>,
  context: Context,
): void {
  if (given.ids.length < LEAST_WORDS) return;
  const [own, other] = [side, otherSide(side)].map((known) => coverage(given, vocabularyOf(known)));
  if (other < 2 * own + 0.05) return;
  const [expected, found] = [languages[side], languages[otherSide(side)]];
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  context.note(
    `Warning: the documents given as ${expected} look like ${found}. Known ${expected} words cover ` +
      `${percent(own)} of their text, and ${found} words ${percent(other)}. Are the sides swapped?`,
  );
}

function coverage({ terms, ids }: Tokens, vocabulary: readonly string[]): number {
  const known = new Set(vocabulary);
  const isKnown = Uint8Array.from(terms, (term) => Number(known.has(term)));
  let found = 0;
  for (let at = 0; at < ids.length; at++) found += isKnown[ids[at]];
  return found / ids.length;
}
