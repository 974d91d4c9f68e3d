import type { Sides } from '@isogloss/core';

/** An untranslated sentence keeps more than this share of its words, though a label or a reference in it may change. */
const COPIED_WORDS = 0.75;

/** The number of a section or a figure, with its label and nothing more: "Chapter 15.", "Figure B.2." */
const BARE_NUMBER = /^\p{L}+\s(?:[A-Z]\.)?(?:\d+\.)+$/u;

/** Whether a pair is of no use as a translation: a side has no words, or both have nearly the same ones. */
export function isCopy(pair: Sides<string>): boolean {
  if (BARE_NUMBER.test(pair.source) || BARE_NUMBER.test(pair.target)) return true;
  const [source, target] = [pair.source, pair.target].map(
    (text): string[] =>
      text
        .normalize('NFKC')
        .toLowerCase()
        .replace(/\p{Cf}/gu, '')
        .match(/[\p{L}\p{M}]+/gu) ?? [],
  );
  const isMostlyIn = (words: readonly string[], others: ReadonlySet<string>): boolean =>
    words.filter((word) => others.has(word)).length > COPIED_WORDS * words.length;
  if (source.length === 0 || target.length === 0 || source.join('') === target.join('')) return true;
  return isMostlyIn(target, new Set(source)) && isMostlyIn(source, new Set(target));
}

/** Two pairs repeat each other if they have the same key: the same two texts, but for spacing and Unicode form. */
export function repeatKey({ source, target }: Sides<string>): string {
  return [source, target].map((text) => text.normalize().replace(/\s+/g, ' ')).join('\n');
}
