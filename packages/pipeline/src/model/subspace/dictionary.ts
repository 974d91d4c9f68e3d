import { type Batch, bothSides, type Context, type Dictionary, type Sides } from '@isogloss/core';

/** A full dictionary of the right languages translates well over this share of a vocabulary. */
const EXPECTED_COVERAGE = 0.25;

type Lookup = (text: string) => string | undefined;

/** The entries that link two terms, spelt as those terms. Warns of a dictionary that covers few of them. */
export function dictionaryOfTerms(
  dictionary: Dictionary,
  batches: Sides<Batch>,
  terms: Sides<readonly string[]>,
  context: Context,
): Dictionary {
  const lookups = bothSides((side) => lookupOf(batches[side], terms[side]));
  const found = linkTerms(dictionary, lookups);
  const coverage = coverageOf(found, terms.source);
  if (coverage < EXPECTED_COVERAGE) {
    const turned = linkTerms({ source: dictionary.target, target: dictionary.source }, lookups);
    context.note(describeCoverage(coverage, coverageOf(turned, terms.source), batches));
  }
  return found;
}

/** An entry of several words has no one term. */
function lookupOf(batch: Batch, terms: readonly string[]): Lookup {
  const known = new Set(terms);
  return (text) => {
    if (known.has(text)) return text;
    const words = batch.tokenize(text);
    return words.length === 1 && known.has(words[0]) ? words[0] : undefined;
  };
}

function linkTerms(dictionary: Dictionary, lookups: Sides<Lookup>): Dictionary {
  const [source, target, entries]: [string[], string[], number[]] = [[], [], []];
  let word: string | undefined;
  for (let entry = 0; entry < dictionary.source.length; entry++) {
    // A word's translations usually come together.
    if (dictionary.source[entry] !== dictionary.source[entry - 1])
      word = lookups.source(dictionary.source[entry]);
    const translation = word === undefined ? undefined : lookups.target(dictionary.target[entry]);
    if (word === undefined || translation === undefined) continue;
    source.push(word);
    target.push(translation);
    entries.push(entry);
  }
  const pick = (probabilities?: Float32Array): Float32Array | undefined =>
    probabilities && Float32Array.from(entries, (entry) => probabilities[entry]);
  return {
    source,
    target,
    targetGivenSource: pick(dictionary.targetGivenSource),
    sourceGivenTarget: pick(dictionary.sourceGivenTarget),
  };
}

/** Words that translate as themselves are left out: any dictionary has those, either way round. */
function coverageOf({ source, target }: Dictionary, terms: readonly string[]): number {
  return new Set(source.filter((word, entry) => word !== target[entry])).size / terms.length;
}

function describeCoverage(coverage: number, turned: number, { source, target }: Sides<Batch>): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const finding = `The dictionary translates ${percent(coverage)} of the ${source.language} vocabulary into ${target.language}`;
  return turned > 2 * coverage
    ? `${finding}, and ${percent(turned)} when read the other way round. It looks reversed: add --reverse-dictionary, or swap its columns.`
    : `${finding}. Check that it is a dictionary of these languages.`;
}
