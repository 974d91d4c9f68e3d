import { allocate, otherSide, type Side } from '@isogloss/core';
import { type Bitext, shared, type Text } from './bitext.js';
import type { Entry } from './entries.js';

/** The share of a known word's occurrences that the other sentence accounts for. */
const EXPLAINED = 0.9;
/** The share that is copied, of a word whose spelling is as common on both sides; and of a number or a mark. */
const COPIED = { word: 0.5, symbol: 0.9 };
/** What is left of that for a word which the lexicon knows. */
const COPIED_IF_KNOWN = 0.3;

/** How the words of one side come from those of the other: by translation, by copying, or from nowhere. */
export type Channel = {
  /** Given term s translates as `translations[p]` with `probabilities[p]`, for p from `offsets[s]` to `offsets[s + 1]`. */
  readonly offsets: Int32Array;
  readonly translations: Int32Array;
  readonly probabilities: Float32Array;
  /** For each produced term, the weights of translating and of copying. */
  readonly translated: Float32Array;
  readonly copied: Float32Array;
  /** The share of the produced side's words that each term has, and each spelling. */
  readonly termShares: Float32Array;
  readonly spellingShares: Float32Array;
};

export function channelTo(
  side: Side,
  { texts, terms, spellingCount }: Bitext,
  entries: readonly Entry[],
): Channel {
  const [given, text] = [otherSide(side), texts[side]];
  const rows = Array.from({ length: terms[given].size }, (): Entry[] => []);
  const isKnown = new Uint8Array(terms[side].size);
  for (const entry of entries) {
    if (entry.probability[side] === 0) continue;
    rows[entry[given]].push(entry);
    isKnown[entry[side]] = 1;
  }
  const [own, other] = [text, texts[given]].map((counted) => spellingCounts(counted, spellingCount));
  const [translated, copied, termShares] = [0, 1, 2].map(() => allocate(Float32Array, isKnown.length));
  for (const [word, term] of terms[side]) {
    const [here, there] = [own, other].map((counts) => counts[text.spellings[term]]);
    const balance = Math.min(here, there) / Math.max(here, there);
    copied[term] =
      balance *
      (/^\P{L}+$/u.test(word) ? COPIED.symbol : COPIED.word) *
      (isKnown[term] ? COPIED_IF_KNOWN : 1);
    translated[term] = isKnown[term] ? EXPLAINED - copied[term] : 0;
  }
  for (const term of text.ids) termShares[term] += 1 / text.ids.length;
  const spellingShares = allocate(Float32Array, spellingCount);
  spellingShares.set(own.map((count) => count / text.ids.length));
  return { ...tableOf(rows, side), translated, copied, termShares, spellingShares };
}

function spellingCounts({ ids, spellings }: Text, spellingCount: number): Float64Array {
  const counts = new Float64Array(spellingCount);
  for (const term of ids) counts[spellings[term]]++;
  return counts;
}

/** A word list, or two lexicons together, may give a term more than probability 1 in all. */
function tableOf(
  rows: readonly Entry[][],
  side: Side,
): Pick<Channel, 'offsets' | 'translations' | 'probabilities'> {
  const entries = rows.flat();
  const probabilities = allocate(Float32Array, entries.length);
  const offsets = [0];
  let at = 0;
  for (const row of rows) {
    const total = row.reduce((sum, { probability }) => sum + probability[side], 0);
    for (const { probability } of row) probabilities[at++] = probability[side] / Math.max(1, total);
    offsets.push(at);
  }
  return {
    offsets: shared(offsets),
    translations: shared(entries.map((entry) => entry[side])),
    probabilities,
  };
}
