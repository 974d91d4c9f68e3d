import { canonicalLanguage, primaryLanguage } from '@isogloss/core';

/** 2 for the same tag, 1 where one is a variety of the other (`en` and `en-US`), otherwise 0. */
export function likeness(found: string, wanted: string): number {
  const [a, b] = [canonicalLanguage(found), canonicalLanguage(wanted)];
  if (a === b) return 2;
  return a.startsWith(`${b}-`) || b.startsWith(`${a}-`) ? 1 : 0;
}

export function isLanguage(found: string | undefined, wanted: string): boolean {
  return found !== undefined && likeness(found, wanted) > 0;
}

/** What a language is called in English and in itself: French, français. */
export function namesOfLanguage(tag: string): string[] {
  const language = primaryLanguage(tag);
  if (!/^[a-z]{2,3}$/.test(language)) return [];
  return ['en', language].flatMap(
    (locale) => new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }).of(language) ?? [],
  );
}
