import { type Batch, bothSides, otherSide, type Sides } from '@isogloss/core';

/** The words of each dictionary entry, in each language. */
export type Entries = Sides<readonly (readonly string[])[]>;

/** The share of each language's running words that a dictionary knows, as given and with its columns swapped. */
export interface Coverage {
  readonly given: Sides<number>;
  readonly swapped: Sides<number>;
}

const LOW_COVERAGE = 0.2;
/** How much better the swapped columns must fit before we say that they are swapped. */
const CLEARLY_BETTER = 1.5;

export function coverageOf(entries: Entries, texts: Sides<readonly Batch[]>): Coverage {
  // Word lists hold many entries that are alike on both sides. Those would fit any language.
  const differs = entries.source.map((words, entry) => words.join(' ') !== entries.target[entry].join(' '));
  const known = bothSides((side) => new Set(entries[side].filter((_, entry) => differs[entry]).flat()));
  return {
    given: bothSides((side) => shareKnown(texts[side], known[side])),
    swapped: bothSides((side) => shareKnown(texts[side], known[otherSide(side)])),
  };
}

/** What to tell the user about a dictionary that does not fit the documents. */
export function doubtAbout({ given, swapped }: Coverage, batches: Sides<Batch>): string | undefined {
  const { source, target } = bothSides((side) => batches[side].language);
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const covers = `The dictionary covers ${percent(given.source)} of the words in ${source} and ${percent(given.target)} of those in ${target}.`;
  if (swapped.source + swapped.target > CLEARLY_BETTER * (given.source + given.target)) {
    return `${covers} It seems to be reversed: with its columns swapped it would cover ${percent(swapped.source)} and ${percent(swapped.target)}. Put ${source} first.`;
  }
  if (Math.min(given.source, given.target) < LOW_COVERAGE) {
    return `${covers} Check that it translates ${source} into ${target}.`;
  }
  return undefined;
}

function shareKnown(batches: readonly Batch[], known: ReadonlySet<string>): number {
  let [found, total] = [0, 0];
  for (const { tokens } of batches) {
    const isKnown = Uint8Array.from(tokens.terms, (word) => Number(known.has(word)));
    for (const id of tokens.ids) found += isKnown[id];
    total += tokens.ids.length;
  }
  return found / Math.max(1, total);
}
