import { canonicalLanguage, type Document, IsoglossError, splitLanguageMarks } from '@isogloss/core';
import { type LanguageIdentifier, loadLanguageIdentifier } from './identifier.js';
import { Findings, listOf, type Note, nameOf, TURN_OFF } from './wording.js';

// Which language each document is in. Only a sure guess, against a language that is known, sets one aside.

/**
 * Deals out the documents of a mixed collection, and gives a list for each of the languages.
 *
 * @example
 * const [english, german] = await sortByLanguage(documents, ['en', 'de'], console.warn);
 */
export async function sortByLanguage<T extends Document>(
  documents: readonly T[],
  languages: readonly string[],
  note?: Note,
): Promise<T[][]> {
  const sorted = languages.map((): T[] => []);
  const sorter = new LanguageSorter(languages);
  for (const document of documents) {
    const language = await sorter.languageOf(document);
    if (language !== undefined) sorted[languages.indexOf(language)].push(document);
  }
  sorter.report(note);
  const missing = languages.filter((_, index) => sorted[index].length === 0);
  if (missing.length > 0) {
    throw new IsoglossError('input', `No document seems to be in ${listOf(missing.map(nameOf))}.`, {
      remedy: 'Check --langs, or give each language a folder of its own.',
    });
  }
  note?.(
    `Sorted by language: ${languages.map((tag, index) => `${sorted[index].length} in ${tag}`).join(', ')}.`,
  );
  return sorted;
}

/** Says which of some languages each document of a stream is in. A language that its crawl states is believed. */
export class LanguageSorter {
  readonly #languages: readonly string[];
  readonly #findings = new Findings();
  #identifier: Promise<LanguageIdentifier> | undefined;

  constructor(languages: readonly string[]) {
    this.#languages = languages;
  }

  /** Nothing, if it is set aside. */
  async languageOf(document: Document): Promise<string | undefined> {
    const { language, finding } =
      document.language === undefined
        ? placeOf(document, this.#languages, await this.#loadIdentifier())
        : statedPlace(document.language, this.#languages);
    if (finding !== undefined) this.#findings.add(finding, document);
    return language;
  }

  /** Gives notes on what was set aside or guessed. */
  report(note?: Note): void {
    this.#findings.report(note);
  }

  #loadIdentifier(): Promise<LanguageIdentifier> {
    this.#identifier ??= loadLanguageIdentifier();
    return this.#identifier;
  }
}

interface Placing {
  readonly language?: string;
  readonly finding?: string;
}

function statedPlace(stated: string, languages: readonly string[]): Placing {
  const language = closestTo(stated, languages);
  return language === undefined ? { finding: 'Set aside # in other languages' } : { language };
}

/** The one that is this tag, or else the only one of which it is a variety, or the reverse. */
function closestTo(tag: string, languages: readonly string[]): string | undefined {
  const own = `${canonicalLanguage(tag)}-`;
  const others = languages.map((language) => `${canonicalLanguage(language)}-`);
  const akin = languages.filter((_, at) => own.startsWith(others[at]) || others[at].startsWith(own));
  return languages[others.indexOf(own)] ?? (akin.length === 1 ? akin[0] : undefined);
}

function placeOf(
  { text, url = '', web }: Document,
  languages: readonly string[],
  { identify, labelOf, likeliest }: LanguageIdentifier,
): Placing {
  const guess = identify(text);
  const fitting = languages.filter((tag) => guess !== undefined && labelOf(tag) === guess.language);
  const unknown = languages.filter((tag) => labelOf(tag) === undefined);
  // A file's name settles what its text cannot.
  const named = splitLanguageMarks(url, languages).language;
  if (named !== undefined && (!guess?.isSure || fitting.includes(named) || unknown.includes(named)))
    return { language: named };
  if (fitting.length === 1) return { language: fitting[0] };
  // A template's `lang` is often wrong, so it is heard only after the text.
  const declared = web?.language === undefined ? undefined : closestTo(web.language, languages);
  if (declared !== undefined && (!guess?.isSure || fitting.includes(declared) || unknown.includes(declared)))
    return { language: declared };
  if (guess?.isSure && fitting.length === 0 && web?.language && labelOf(web.language) === guess.language)
    return { finding: `Set aside # in ${nameOf(guess.language)}` };
  const open = fitting.length > 0 ? fitting : unknown;
  if (open.length > 1)
    return { finding: `Set aside #, as only a file's name can tell ${listOf(open.map(nameOf))} apart` };
  if (open.length === 1) {
    const like = guess?.isSure ? ` like ${nameOf(guess.language)}` : '';
    return { language: open[0], finding: `Took #${like} for ${nameOf(open[0])}, which cannot be recognised` };
  }
  if (guess?.isSure) return { finding: `Set aside # in ${nameOf(guess.language)}` };
  const language = likeliest(text, languages) ?? languages[0];
  return { language, finding: `Took # of doubtful language for ${nameOf(language)}` };
}

/**
 * The documents of one side without those that are in neither its `language` nor one of the `others` that it is
 * aligned with. One in such another language may be partly translated, so it stays, with a note.
 */
export async function keepLanguage<T extends Document>(
  documents: readonly T[],
  language: string,
  others: readonly string[],
  note?: Note,
): Promise<readonly T[]> {
  const { identify, labelOf } = await loadLanguageIdentifier();
  const label = labelOf(language);
  const guesses = label === undefined ? [] : documents.map(({ text }) => identify(text));
  // If none is in its language, the code or the identifier is at fault, and not the documents.
  if (!guesses.some((guess) => guess?.language === label)) return documents;
  const findings = new Findings();
  const kept = documents.filter((document, index) => {
    const guess = guesses[index];
    if (!guess?.isSure || guess.language === label) return true;
    const isOther = others.some((other) => labelOf(other) === guess.language);
    const [among, found] = [`among those in ${nameOf(language)}`, nameOf(guess.language)];
    findings.add(
      isOther ? `Kept # mostly in ${found} ${among}` : `Set aside # in ${found} ${among}`,
      document,
    );
    return isOther;
  });
  findings.report(note);
  if (kept.length < documents.length) note?.(TURN_OFF);
  return kept;
}
