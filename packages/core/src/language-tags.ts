const canonical = new Map<string, string>();

/** One spelling for each tag: `EN_us` is `en-US`, and `fra` and `fre` are `fr`. What is no tag is put in lower case. */
export function canonicalLanguage(tag: string): string {
  let known = canonical.get(tag);
  if (known === undefined) {
    known = tag.trim().replaceAll('_', '-').toLowerCase();
    try {
      [known] = Intl.getCanonicalLocales(known);
    } catch {
      // Files and users name their languages freely.
    }
    if (canonical.size < 1000) canonical.set(tag, known);
  }
  return known;
}

/** `en` for `en-US`, `EN`, `eng` or `en_GB`. */
export function primaryLanguage(tag: string): string {
  return canonicalLanguage(tag).split('-', 1)[0];
}
