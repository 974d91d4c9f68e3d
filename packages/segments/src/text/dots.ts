import type { Habits } from './abbreviations.js';

/** The chances that a mark ends a sentence. They are rough: the other side of the bitext has the last word. */
export const CHANCE = { sure: 1, likely: 0.7, doubtful: 0.3, unlikely: 0.08, remote: 0.02, none: 0 } as const;

const LAST_WORD = /[\p{L}\p{M}\p{N}.]*$/u;
const INITIALS = /^(\p{L}\p{M}*){1,2}(\.(\p{L}\p{M}*){1,2})+$/u;
const ONE_LETTER = /^(?!\p{Script=Hangul})\p{L}\p{M}*$/u;
const SHORT_WORDS = /(?<![\p{L}\p{M}\p{N}.'’-])(\p{Cased}\p{Ll}{1,3})(?![\p{L}\p{M}\p{N}])(\.[ \u00a0]\S)?/gu;
const NO_VOWEL = /^[b-df-hj-np-tv-xzбвгджзклмнпрстфхцчшщ]+$/;

/**
 * Short words that a text uses as abbreviations, after Punkt (Kiss and Strunk, 2006): they have a dot inside a line
 * more than once, and hardly stand without one.
 */
export function alwaysDotted(texts: readonly string[]): Set<string> {
  const balance = new Map<string, number>();
  for (const text of texts)
    for (const [, word, dot] of text.matchAll(SHORT_WORDS))
      balance.set(word, (balance.get(word) ?? 0) + (dot === undefined ? -4 : 1));
  return new Set([...balance].flatMap(([word, lead]) => (lead > 1 ? [word] : [])));
}

export interface DotRules extends Habits {
  readonly dotted: ReadonlySet<string>;
}

/** What starts the text after a mark. In a text or a script without capitals, every letter counts as one. */
export type Onset = 'capital' | 'small' | 'other';

/** The chance that a dot, with a space after it, ends a sentence. */
export function chanceAtDot(before: string, onset: Onset, rules: DotRules): number {
  const word = (LAST_WORD.exec(before)?.[0] ?? '').normalize();
  const key = word.toLowerCase();
  const byOnset = (capital: number, other: number, small: number): number =>
    ({ capital, other, small })[onset];
  if (rules.leading.has(key) || (key === 'no' && onset === 'other'))
    return byOnset(CHANCE.remote, CHANCE.remote, 0);
  if (ONE_LETTER.test(word)) return byOnset(CHANCE.unlikely, CHANCE.remote, 0);
  if (rules.trailing.has(key) || INITIALS.test(word)) return byOnset(CHANCE.doubtful, CHANCE.remote, 0);
  if (rules.hasDottedOrdinals && /^(\d{1,3}|[IVX]+)$/.test(word))
    return byOnset(CHANCE.doubtful, CHANCE.doubtful, 0);
  if (key === 'etc' || key === 'usw') return byOnset(CHANCE.sure, CHANCE.doubtful, 0);
  if (rules.dotted.has(word) || (word.length <= 4 && word !== word.toUpperCase() && NO_VOWEL.test(key)))
    return byOnset(CHANCE.doubtful, CHANCE.unlikely, 0);
  const isShort = word.length <= 4 && /\p{L}/u.test(word);
  return isShort
    ? byOnset(CHANCE.sure, CHANCE.likely, CHANCE.remote)
    : byOnset(CHANCE.sure, CHANCE.sure, CHANCE.doubtful);
}
