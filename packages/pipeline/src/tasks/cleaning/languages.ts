import type { JudgeOptions } from '@isogloss/cleaning';
import { bothSides, type Context, type Sides } from '@isogloss/core';
import { loadLanguageIdentifier } from '@isogloss/corpus';

/** What the identifier calls each side's language, where it knows that language and agrees with the memory. */
export type Labels = Sides<string | undefined>;

const TEXTS_IDENTIFIED = 100;

/** If most of a side is in another language, the fault lies in how the sides are named, and not in each unit. */
export async function labelsOf(
  sample: readonly Sides<string>[],
  languages: Sides<string>,
  { note }: Context,
): Promise<Labels> {
  const { identify, labelOf } = await loadLanguageIdentifier();
  return bothSides((side) => {
    const label = labelOf(languages[side]);
    const guesses = sample.slice(0, TEXTS_IDENTIFIED).flatMap((pair) => identify(pair[side]) ?? []);
    const sure = guesses.filter(({ isSure }) => isSure).map(({ language }) => language);
    const others = sure.filter((language) => language !== label);
    if (label === undefined || others.length <= Math.max(2, sure.length / 2)) return label;
    note(
      `Most ${side}s read as ${others.sort()[others.length >> 1]}, not ${languages[side]}. Check --langs, and its order.`,
    );
    return undefined;
  });
}

export async function identifierFor(labels: Labels): Promise<JudgeOptions['identify']> {
  if ((labels.source ?? labels.target) === undefined) return undefined;
  const { identify } = await loadLanguageIdentifier();
  return (text, side) => {
    const guess = labels[side] === undefined ? undefined : identify(text);
    return guess && { isOwn: guess.language === labels[side], isSure: guess.isSure };
  };
}
