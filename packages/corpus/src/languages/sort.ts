import { type Document, IsoglossError, splitLanguageMarks } from '@isogloss/core';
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
  const identifier = await loadLanguageIdentifier();
  const sorted = languages.map((): T[] => []);
  const findings = new Findings();
  for (const document of documents) {
    const { language, finding } = placeOf(document, languages, identifier);
    if (language !== undefined) sorted[languages.indexOf(language)].push(document);
    if (finding !== undefined) findings.add(finding, document);
  }
  findings.report(note);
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

function placeOf(
  { text, url = '' }: Document,
  languages: readonly string[],
  { identify, labelOf, likeliest }: LanguageIdentifier,
): { language?: string; finding?: string } {
  const guess = identify(text);
  const fitting = languages.filter((tag) => guess !== undefined && labelOf(tag) === guess.language);
  const unknown = languages.filter((tag) => labelOf(tag) === undefined);
  // A file's name settles what its text cannot.
  const named = splitLanguageMarks(url, languages).language;
  if (named !== undefined && (!guess?.isSure || fitting.includes(named) || unknown.includes(named)))
    return { language: named };
  if (fitting.length === 1) return { language: fitting[0] };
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
