import { z } from '@isogloss/core';
import { INNER_HYPHEN, isMark, isUnspaced, type Piece } from './split.js';

/** The habits of marks, such as `after (`, that training showed to take a space and to take none. */
export type Spacing = { readonly spaced: readonly string[]; readonly attached: readonly string[] };

export const spacingSchema: z.ZodType<Spacing> = z.object({
  spaced: z.array(z.string()),
  attached: z.array(z.string()),
});

/** What Unicode's categories suggest, for a mark that training never saw. */
const USUALLY_ATTACHED =
  /^before (\p{Pe}|\p{Pf}|\p{Terminal_Punctuation}|[%…/'\u2010]|\.+|" again)$|^after [\p{Ps}\p{Pi}¿¡/'"\u2010]$|^within/u;

/** The habits that bear on the gap before each word. A straight quote opens and closes by turns. */
function habitsOf(words: readonly string[]): string[][] {
  let quotes = 0;
  const marks = words.map((word) => (word === '"' && quotes++ % 2 === 1 ? '" again' : word));
  return words.map((word, at) => {
    if (at === 0) return [];
    const before = words[at - 1];
    if (!isMark(before) && !isMark(word) && (isUnspaced(before) || isUnspaced(word))) {
      return [isUnspaced(before) && isUnspaced(word) ? 'within unspaced' : 'beside unspaced'];
    }
    const habits = isMark(word) ? [`before ${marks[at]}`] : [];
    if (isMark(before)) habits.push(`after ${marks[at - 1]}`);
    else if (before.endsWith("'")) habits.push("after '");
    return habits;
  });
}

export function learnSpacing(texts: readonly (readonly Piece[])[]): Spacing {
  const votes = new Map<string, number>();
  for (const pieces of texts) {
    for (const [at, habits] of habitsOf(pieces.map(({ word }) => word)).entries()) {
      const { attached } = pieces[at];
      // When two marks touch, it could be the doing of either.
      if (attached && habits.length > 1) continue;
      for (const habit of habits) votes.set(habit, (votes.get(habit) ?? 0) + (attached ? 1 : -1));
    }
  }
  const where = (passes: (margin: number) => boolean): string[] =>
    [...votes].filter(([, margin]) => passes(margin)).map(([habit]) => habit);
  return { spaced: where((margin) => margin < 0), attached: where((margin) => margin > 0) };
}

/** Joins the written `forms` of `words`, with spaces where the language has them. */
export function openSpacing(
  spacing: Spacing,
): (words: readonly string[], forms: readonly string[]) => string {
  const [spaced, attached] = [new Set(spacing.spaced), new Set(spacing.attached)];
  const attaches = (habit: string): boolean =>
    attached.has(habit) || (!spaced.has(habit) && USUALLY_ATTACHED.test(habit));
  return (words, forms) =>
    habitsOf(words)
      .map((habits, at) => {
        const runsOn = at === 0 || habits.some(attaches);
        return (runsOn ? '' : ' ') + (words[at] === INNER_HYPHEN ? '-' : forms[at]);
      })
      .join('');
}
