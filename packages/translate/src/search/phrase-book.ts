import { int32Schema, type PhraseTable, type WordLinks, z } from '@isogloss/core';
import { countOf, packSequences, type Sequences, sequenceAt, sequencesSchema } from '../sequences.js';
import type { Option } from './scorer.js';
import type { Source } from './word-book.js';

/** The options of each source phrase. Those of phrase p are the entries from `entries[p]` to `entries[p + 1]`. */
export type PhraseBook = {
  /** In the order of their ids, for binary search. */
  readonly sources: Sequences;
  readonly entries: Int32Array;
  readonly targets: Sequences;
  /** The source word behind each word of `targets`, or −1. */
  readonly mates: Int32Array;
};

export const phraseBookSchema: z.ZodType<PhraseBook> = z.object({
  sources: sequencesSchema,
  entries: int32Schema,
  targets: sequencesSchema,
  mates: int32Schema,
});

/** Keeps the best `limit` translations of each phrase. `kept` has the table's number for each entry. */
export function buildPhraseBook(table: PhraseTable, limit: number): { book: PhraseBook; kept: Int32Array } {
  const worth = table.targetGivenSource.map(
    (probability, entry) =>
      3 * Math.log(probability) +
      Math.log(table.sourceGivenTarget[entry]) +
      Math.log(table.lexicalTargetGivenSource[entry]) +
      Math.log(table.lexicalSourceGivenTarget[entry]),
  );
  const compare = (a: number, b: number): number =>
    comparePhrase(table.source, a, table.source.ids, table.source.offsets[b], table.source.offsets[b + 1]);
  const order = Array.from(worth.keys()).sort((a, b) => compare(a, b) || worth[b] - worth[a]);
  const [chosen, entries]: number[][] = [[], []];
  order.forEach((entry, k) => {
    if (k === 0 || compare(order[k - 1], entry) !== 0) entries.push(chosen.length);
    if (chosen.length - entries[entries.length - 1] < limit) chosen.push(entry);
  });
  const mates = matesOf(table, table.links);
  const book = {
    sources: packSequences(entries.length, (phrase) => sequenceAt(table.source, chosen[entries[phrase]])),
    entries: new Int32Array(entries.concat(chosen.length)),
    targets: packSequences(chosen.length, (entry) => sequenceAt(table.target, chosen[entry])),
    mates: packSequences(chosen.length, (entry) => sequenceAt(mates, chosen[entry])).ids,
  };
  return { book, kept: new Int32Array(chosen) };
}

/** For each target word, the last source word that it is linked with, or −1. */
export function matesOf(
  { source, target }: { source: Sequences; target: Sequences },
  links: WordLinks,
): Sequences {
  const ids = new Int32Array(target.ids.length).fill(-1);
  for (let pair = 0; pair < countOf(target); pair++) {
    for (let k = links.offsets[pair]; k < links.offsets[pair + 1]; k++) {
      ids[target.offsets[pair] + links.target[k]] = source.ids[source.offsets[pair] + links.source[k]];
    }
  }
  return { ids, offsets: target.offsets };
}

/** For each position, the spans that end just before it, each as its options. */
export function optionsFor(book: PhraseBook, { words, fallbacks }: Source): Option[][][] {
  const spans = Array.from({ length: words.length + 1 }, (): Option[][] => []);
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= words.length; to++) {
      const phrase = firstNotBelow(book.sources, words, from, to);
      const found = phrase < countOf(book.sources) ? sequenceAt(book.sources, phrase) : [];
      const isPrefix = words.subarray(from, to).every((word, at) => word === found[at]);
      if (isPrefix && found.length === to - from) spans[to].push(optionsOfPhrase(book, phrase, from, to));
      else if (to === from + 1) {
        spans[to].push([
          { from, to, entry: -1, words: fallbacks.subarray(from, to), mates: words.subarray(from, to) },
        ]);
      }
      if (!isPrefix) break;
    }
  }
  return spans;
}

function optionsOfPhrase(
  { entries, targets, mates }: PhraseBook,
  phrase: number,
  from: number,
  to: number,
): Option[] {
  return Array.from({ length: entries[phrase + 1] - entries[phrase] }, (_, k) => {
    const entry = entries[phrase] + k;
    return {
      from,
      to,
      entry,
      words: sequenceAt(targets, entry),
      mates: sequenceAt({ ids: mates, offsets: targets.offsets }, entry),
    };
  });
}

function firstNotBelow(phrases: Sequences, words: Int32Array, from: number, to: number): number {
  let [low, high] = [0, countOf(phrases)];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comparePhrase(phrases, middle, words, from, to) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function comparePhrase(
  { ids, offsets }: Sequences,
  phrase: number,
  words: Int32Array,
  from: number,
  to: number,
): number {
  const end = offsets[phrase + 1];
  let p = offsets[phrase];
  let q = from;
  for (; p < end && q < to; p++, q++) if (ids[p] !== words[q]) return ids[p] - words[q];
  return end - p - (to - q);
}
