const canonical = new Map<string, string>();

/** `EN_us` is `en-us`, and `fra` is `fr`. What is no language tag is only put in lower case. */
function normalized(tag: string): string {
  let known = canonical.get(tag);
  if (known === undefined) {
    known = tag.trim().replaceAll('_', '-');
    try {
      [known] = Intl.getCanonicalLocales(known);
    } catch {
      // Files name their languages freely.
    }
    known = known.toLowerCase();
    if (canonical.size < 1000) canonical.set(tag, known);
  }
  return known;
}

/** 2 for the same tag, 1 where one is a variety of the other (`en` and `en-US`), otherwise 0. */
export function likeness(found: string, wanted: string): number {
  const [a, b] = [normalized(found), normalized(wanted)];
  if (a === b) return 2;
  return a.startsWith(`${b}-`) || b.startsWith(`${a}-`) ? 1 : 0;
}

export function isLanguage(found: string | undefined, wanted: string): boolean {
  return found !== undefined && likeness(found, wanted) > 0;
}

/** What a language is called in English and in itself: French, français. */
export function namesOfLanguage(tag: string): string[] {
  const [language] = normalized(tag).split('-');
  if (!/^[a-z]{2,3}$/.test(language)) return [];
  return ['en', language].flatMap(
    (locale) => new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }).of(language) ?? [],
  );
}
