import { bothSides, otherSide, SIDES, type Side, type Sides } from '@isogloss/core';

/** For each side, the counts of runs of one to three letters, by hash and by fold. */
export type Spelling = { readonly folds: number; readonly counts: Sides<Float32Array> };

/** Log likelihood ratios against each text being in its own side's language. */
export interface LanguageEvidence {
  readonly swapped: number;
  /** For a third language, which has the side's letters but not its ways of joining them, or other letters. */
  readonly foreign: Sides<number>;
}

const BUCKETS = 1 << 16;
const SPACE = 32;
/** The count that each order of the model gives to the one below it. */
const SMOOTHING = 8;
/** A side's alphabet counts as having this many letters that were never seen. */
const UNSEEN_LETTERS = 3000;

/** The buckets of a letter alone, after one and after two; then those of its two contexts, and of its block. */
function visitLetters(words: readonly string[], visit: (buckets: Int32Array) => void): void {
  const buckets = new Int32Array(6);
  const bucketOf = (a: number, b: number, c: number): number =>
    Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b) ^ c, 0xc2b2ae35) >>> 16 || 1;
  for (const word of words) {
    for (let at = 0, a = SPACE, b = SPACE; at <= word.length; at++) {
      const c = at < word.length ? word.charCodeAt(at) : SPACE;
      buckets[0] = bucketOf(0, 0, c);
      buckets[1] = bucketOf(0, b, c);
      buckets[2] = bucketOf(a, b, c);
      buckets[3] = bucketOf(0, b, 0);
      buckets[4] = bucketOf(a, b, 0);
      buckets[5] = bucketOf(1, 1, scriptOf(c === SPACE ? b : c));
      visit(buckets);
      a = b;
      b = c;
    }
  }
}

/** Roughly, by Unicode's blocks. */
function scriptOf(unit: number): number {
  if (unit < 0x370 || (unit >= 0x1e00 && unit < 0x1f00)) return 0;
  return unit >= 0xac00 ? 1 : unit >= 0x3000 ? 2 : unit >> 7;
}

/** Words that both sides have are names or copies, and say nothing of either's language. */
export function ownWords(texts: Sides<string>): Sides<string[]> {
  const words = bothSides(
    (side) =>
      texts[side]
        .slice(0, 1000)
        .normalize('NFKC')
        .toLowerCase()
        .match(/[\p{L}\p{M}]+/gu) ?? [],
  );
  return bothSides((side) => {
    const others = new Set<string>(words[otherSide(side)]);
    return words[side].filter((word) => !others.has(word));
  });
}

/** Bucket 0 counts all letters. Each fold holds the counts of all the others. */
export function learnSpelling(
  sample: readonly { texts: Sides<string>; fold: number }[],
  folds: number,
): Spelling {
  const counts = bothSides(() => new Float32Array(BUCKETS * folds));
  for (const { texts, fold } of sample) {
    const words = ownWords(texts);
    for (const side of SIDES) {
      visitLetters(words[side], (buckets) => {
        counts[side][fold]++;
        for (let at = 0; at < buckets.length; at++) counts[side][buckets[at] * folds + fold]++;
      });
    }
  }
  for (const side of SIDES) {
    for (let start = 0; start < counts[side].length; start += folds) {
      const own = counts[side].subarray(start, start + folds);
      const total = own.reduce((sum, count) => sum + count, 0);
      for (let fold = 0; fold < folds; fold++) own[fold] = total - own[fold];
    }
  }
  return { folds, counts };
}

export function languageEvidence(
  { folds, counts }: Spelling,
  words: Sides<string[]>,
  fold: number,
): LanguageEvidence {
  function likelihoods(text: Side, language: Side): { own: number; foreign: number } {
    const table = counts[language];
    const count = (bucket: number): number => table[bucket * folds + fold];
    let [own, foreign] = [0, 0];
    visitLetters(words[text], (buckets) => {
      const alone = (count(buckets[0]) + SMOOTHING / UNSEEN_LETTERS) / (count(0) + SMOOTHING);
      const afterOne = (count(buckets[1]) + SMOOTHING * alone) / (count(buckets[3]) + SMOOTHING);
      own += Math.log(
        Math.min(1, (count(buckets[2]) + SMOOTHING * afterOne) / (count(buckets[4]) + SMOOTHING)),
      );
      const script = (count(buckets[5]) + SMOOTHING) / (count(0) + SMOOTHING);
      foreign += Math.log(alone * Math.max(1, Math.min(0.1 / script, 2)));
    });
    return { own, foreign };
  }
  const straight = bothSides((side) => likelihoods(side, side));
  const gains = SIDES.map((side) => likelihoods(side, otherSide(side)).own - straight[side].own);
  // Both texts must look like the other side's, since one alone may be in a third language.
  return {
    swapped: 2 * Math.min(...gains),
    foreign: bothSides((side) => straight[side].foreign - straight[side].own),
  };
}
