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

/** What may follow a language's code in a name: `-Hant`, `_BR`, `-419`. A small region must end its part of the name. */
const SUBTAGS =
  /^(?:[-_](?:[Hh]an[st]|HAN[ST]|[Ll]atn|[Cc]yrl))?(?:[-_](?:[A-Z]{2}|419|[a-z]{2}(?![-_ ])))?(?![\p{L}\p{N}])/u;

/**
 * Finds the marks of some languages in a file's path, as in `de/ferry.html`, `ferry.pt-BR.html` or `Ferry (ENG).pdf`.
 * Gives the path without them, and the language of the last one.
 */
export function splitLanguageMarks(
  path: string,
  languages: readonly string[],
): { rest: string; language?: string } {
  let [rest, end] = ['', 0];
  let language: string | undefined;
  for (const { 0: word, index } of path.matchAll(/[\p{L}\p{M}]+/gu)) {
    const isExtension = path[index - 1] === '.' && index + word.length === path.length;
    const named = languages.filter((tag) => primaryLanguage(tag) === primaryLanguage(word));
    if (index < end || isExtension || named.length === 0) continue;
    const mark = word + (SUBTAGS.exec(path.slice(index + word.length))?.[0] ?? '');
    language =
      named.length === 1 ? named[0] : named.find((tag) => canonicalLanguage(tag) === canonicalLanguage(mark));
    rest += path.slice(end, index);
    end = index + mark.length;
  }
  return { rest: rest + path.slice(end), language };
}
