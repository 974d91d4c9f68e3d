import { bothSides, otherSide, SIDES, type Side, type Sides } from '@isogloss/core';
import { valueAtRank } from '@isogloss/linalg';

/** For each side, the counts of runs of one to three letters, by hash and by fold. */
export type Spelling = {
  readonly folds: number;
  readonly counts: Sides<Float32Array>;
  /** The script of most of a side's texts, or −1 if it has no such script. */
  readonly scripts: Sides<number>;
  /** A text whose `foreign` evidence for each letter is below this is spelt like the bulk of its side. */
  readonly typical: Sides<number>;
};

/** Log likelihood ratios against each text being in its own side's language. */
export interface LanguageEvidence {
  readonly swapped: number;
  /** For a third language, which has the side's letters but not its ways of joining them, or other letters. */
  readonly foreign: Sides<number>;
}

/** Whether an identifier of languages takes a text for its side's own, where it knows that language. */
export type Identify = (text: string, side: Side) => { isOwn: boolean; isSure: boolean } | undefined;

const BUCKETS = 1 << 16;
const SPACE = 32;
/** The count that each order of the model gives to the one below it. */
const SMOOTHING = 8;
/** A side's alphabet counts as having this many letters that were never seen. */
const UNSEEN_LETTERS = 3000;
/** The evidence of each letter of a text that has no word in its side's script. */
const OTHER_SCRIPT = 1;
const STRANGE_SHARE = 0.06;
const FEW_TEXTS = 200;

/** The buckets of a letter alone, after one and after two; then those of its two contexts. */
function visitLetters(words: readonly string[], visit: (buckets: Int32Array) => void): void {
  const buckets = new Int32Array(5);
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

type Unit = { readonly words: Sides<readonly string[]>; readonly fold: number };

export function lettersIn(words: readonly string[]): number {
  return words.reduce((sum, word) => sum + word.length + 1, 0);
}

/** The texts that are least like the rest may be in other languages, so it learns a second time without them. */
export function learnSpelling(
  sample: readonly { texts: Sides<string>; fold: number }[],
  folds: number,
  identify?: Identify,
): Spelling {
  const isForeign = (guess: ReturnType<Identify>): boolean => guess?.isSure === true && !guess.isOwn;
  const units = sample
    .map(({ texts, fold }) => ({ words: ownWords(texts), fold }))
    .filter(({ words }) => !SIDES.some((side) => isForeign(identify?.(words[side].join(' '), side))));
  const scripts = bothSides((side) => mainScript(units.map(({ words }) => words[side])));
  const first = { folds, scripts, counts: bothSides((side) => countLetters(units, side, folds)) };
  const strangeness = (spelling: typeof first, side: Side): Float32Array =>
    Float32Array.from(
      units,
      ({ words, fold }) =>
        likelihoods(spelling, words[side], side, fold).foreign / (lettersIn(words[side]) + 1),
    );
  const bound = (values: Float32Array): number =>
    values.length < FEW_TEXTS
      ? -Number.MAX_VALUE
      : valueAtRank(values, Math.floor(STRANGE_SHARE * values.length));
  const counts = bothSides((side) => {
    if (units.length < FEW_TEXTS) return first.counts[side];
    const values = strangeness(first, side);
    const most = bound(values);
    return countLetters(
      units.filter((_, at) => values[at] < most),
      side,
      folds,
    );
  });
  const second = { folds, scripts, counts };
  return { ...second, typical: bothSides((side) => bound(strangeness(second, side))) };
}

function mainScript(texts: readonly (readonly string[])[]): number {
  const scripts = texts.flatMap((words) =>
    words.length === 0 ? [] : [scriptOf(words[words.length >> 1].charCodeAt(0))],
  );
  const middle = scripts.sort((a, b) => a - b)[scripts.length >> 1];
  return scripts.filter((script) => script === middle).length > 0.7 * scripts.length + 1 ? middle : -1;
}

/** Bucket 0 counts all letters. Each fold holds the counts of all the others. */
function countLetters(units: readonly Unit[], side: Side, folds: number): Float32Array {
  const counts = new Float32Array(BUCKETS * folds);
  for (const { words, fold } of units) {
    visitLetters(words[side], (buckets) => {
      counts[fold]++;
      for (let at = 0; at < buckets.length; at++) counts[buckets[at] * folds + fold]++;
    });
  }
  for (let start = 0; start < counts.length; start += folds) {
    let total = 0;
    for (let at = start; at < start + folds; at++) total += counts[at];
    for (let at = start; at < start + folds; at++) counts[at] = total - counts[at];
  }
  return counts;
}

/** A logarithm costs as much as the rest of a letter's work, so one is taken only before the product would underflow. */
class LogProduct {
  #sum = 0;
  #product = 1;

  multiply(factor: number): void {
    this.#product *= factor;
    if (this.#product > 1e-200) return;
    this.#sum += Math.log(this.#product);
    this.#product = 1;
  }

  get log(): number {
    return this.#sum + Math.log(this.#product);
  }
}

/** ln P(words) in a side's language, and the log likelihood ratio for a third. */
function likelihoods(
  { folds, counts, scripts }: Omit<Spelling, 'typical'>,
  words: readonly string[],
  side: Side,
  fold: number,
): { own: number; foreign: number } {
  const table = counts[side];
  const [own, unordered] = [new LogProduct(), new LogProduct()];
  visitLetters(words, (buckets) => {
    const alone = (table[buckets[0] * folds + fold] + SMOOTHING / UNSEEN_LETTERS) / (table[fold] + SMOOTHING);
    const afterOne =
      (table[buckets[1] * folds + fold] + SMOOTHING * alone) / (table[buckets[3] * folds + fold] + SMOOTHING);
    const afterTwo =
      (table[buckets[2] * folds + fold] + SMOOTHING * afterOne) /
      (table[buckets[4] * folds + fold] + SMOOTHING);
    own.multiply(Math.min(1, afterTwo));
    unordered.multiply(alone);
  });
  const isInScript = (word: string): boolean => scriptOf(word.charCodeAt(0)) === scripts[side];
  const isOtherScript = scripts[side] >= 0 && !words.some(isInScript);
  return { own: own.log, foreign: isOtherScript ? OTHER_SCRIPT * lettersIn(words) : unordered.log - own.log };
}

export function languageEvidence(spelling: Spelling, words: Sides<string[]>, fold: number): LanguageEvidence {
  const straight = bothSides((side) => likelihoods(spelling, words[side], side, fold));
  const gainOf = (side: Side): number =>
    likelihoods(spelling, words[side], otherSide(side), fold).own - straight[side].own;
  // Both texts must look like the other side's, since one alone may be in a third language.
  const first = gainOf('source');
  return {
    swapped: 2 * (first < 0 ? first : Math.min(first, gainOf('target'))),
    foreign: bothSides((side) => straight[side].foreign),
  };
}
