import { type Document, IsoglossError, primaryLanguage } from '@isogloss/core';
import { stopListOf } from '../terms/stop-words.js';
import { type LanguageIdentifier, loadLanguageIdentifier } from './identifier.js';
import { listOf, type Note, nameOf, TURN_OFF } from './wording.js';

// Which language a whole collection is in.

/** A language with a smaller share of the documents is a stray, and no reason to ask. */
const LEAST_SHARE = 0.05;
const SAMPLED_DOCUMENTS = 100;
const SAMPLE_LENGTH = 30_000;
/** Running text is a third to a half stop words of its own language. */
const LEAST_STOP_SHARE = 0.25;

/**
 * The languages of some collections, one for each and in their order; or the two of one mixed collection, with English
 * first. Where that is not how many there are, the error asks for them.
 */
export async function findLanguages(
  collections: readonly (readonly Document[])[],
  note?: Note,
): Promise<string[]> {
  const identifier = await loadLanguageIdentifier();
  const counts = collections.map((documents) => countLanguages(documents, identifier));
  const all = [...new Set(counts.flatMap((each) => [...each.keys()]))];
  if (all.length !== Math.max(2, collections.length)) {
    const problem =
      all.length > 2
        ? `The documents are in ${listOf(all.map(nameOf))}.`
        : `The languages are not clear${all.length > 0 ? `: ${listOf(all.map(nameOf))} is all that was found` : ''}.`;
    const example = all.length > 2 ? `${all.slice(0, 2).join()} or --langs ${all.join()}` : 'en,fr';
    throw new IsoglossError('usage', problem, { remedy: `Name them, as in --langs ${example}.` });
  }
  const languages: string[] = [];
  if (collections.length === 1)
    languages.push(...all.sort((a, b) => Number(b === 'en') - Number(a === 'en')));
  else {
    // A translation may be mostly untranslated, so the collections with fewer languages choose first.
    for (const [index, each] of [...counts.entries()].sort(([, a], [, b]) => a.size - b.size))
      languages[index] = [...each.keys(), ...all].filter((language) => !languages.includes(language))[0];
  }
  note?.(`The languages seem to be ${listOf(languages.map(nameOf))}. If not, name them with --langs.`);
  return languages;
}

/** From the commonest down. Documents that are each too short to tell are judged together. */
function countLanguages(
  documents: readonly Document[],
  { identify }: LanguageIdentifier,
): Map<string, number> {
  const counts = new Map<string, number>();
  const sampled = evenlySpaced(documents);
  for (const { text } of sampled) {
    const guess = identify(text);
    if (guess?.isSure) counts.set(guess.language, (counts.get(guess.language) ?? 0) + 1);
  }
  const common = [...counts].filter(([, count]) => count >= LEAST_SHARE * sampled.length);
  const together = common.length === 0 ? identify(sampleOf(documents)) : undefined;
  if (together?.isSure) common.push([together.language, sampled.length]);
  return new Map(common.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)));
}

/**
 * For each language, the number of its collection: its own, unless two were plainly given the wrong way round. That
 * gets a note, as does a collection that seems to be in another language altogether.
 */
export async function orderByLanguage(
  collections: readonly (readonly Document[])[],
  languages: readonly string[],
  note?: Note,
): Promise<number[]> {
  const order = languages.map((_, index) => index);
  const samples = collections.map(sampleOf);
  if (samples.every((sample, index) => isPlainlyIn(sample, languages[index], languages))) return order;
  const { identify, labelOf } = await loadLanguageIdentifier();
  const [guesses, labels] = [samples.map(identify), languages.map(labelOf)];
  const guessAt = (index: number) => guesses[order[index]];
  const fits = (index: number): boolean => guessAt(index)?.language === labels[index];
  for (const index of languages.keys()) {
    const other = languages.findIndex(
      (_, each) => !fits(each) && guessAt(each)?.isSure && guessAt(each)?.language === labels[index],
    );
    if (other < 0 || fits(index) || guessAt(index) === undefined) continue;
    [order[index], order[other]] = [order[other], order[index]];
    const names = listOf([index, other].map((each) => nameOf(languages[each])));
    note?.(
      `The documents in ${names} were given the other way round than --langs, and have been swapped. ${TURN_OFF}`,
    );
  }
  for (const [index, language] of languages.entries()) {
    const guess = guessAt(index);
    if (labels[index] !== undefined && guess?.isSure && !fits(index))
      note?.(
        `What was given as ${nameOf(language)} seems to be mostly ${nameOf(guess.language)}. Check --langs.`,
      );
  }
  return order;
}

/** Some text from the middle of documents all through a collection. */
function sampleOf(documents: readonly Document[]): string {
  const sampled = evenlySpaced(documents);
  const length = SAMPLE_LENGTH / sampled.length;
  return sampled
    .map(({ text }) => text.slice(Math.max(0, text.length - length) / 2).slice(0, length))
    .join('\n');
}

function evenlySpaced(documents: readonly Document[]): Document[] {
  const count = Math.min(documents.length, SAMPLED_DOCUMENTS);
  return Array.from(
    { length: count },
    (_, index) => documents[Math.floor((index * documents.length) / count)],
  );
}

/** Spares most jobs the identifier, which takes as long to load as a small job takes to run. */
function isPlainlyIn(sample: string, language: string, languages: readonly string[]): boolean {
  const words = sample.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const countIn = (tag: string): number => {
    const stopWords = new Set(stopListOf(tag));
    return words.filter((word) => stopWords.has(word)).length;
  };
  const others = languages.filter((other) => primaryLanguage(other) !== primaryLanguage(language));
  const own = countIn(language);
  return own >= LEAST_STOP_SHARE * words.length && others.every((other) => own >= 2 * countIn(other));
}
