import { Buckets } from './buckets.js';

/** Texts are near-duplicates when they share this much of their pairs of neighbouring words (Jaccard). */
const LEAST_SIMILARITY = 0.8;
/** One-permutation MinHash in bands. It proposes 99% of the pairs at that similarity, and more of the closer ones. */
const BINS = 24;
const BAND = 3;
const EMPTY = 1 << 30;
/** Texts whose sketches agree in fewer of their bins are not worth comparing. */
const LEAST_AGREEMENT = 0.5;
/** Bounds the work when many texts share a template without being near-duplicates. */
const MOST_PER_BUCKET = 4;

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
/** From Thai onwards come the scripts without spaces, so each character there counts as a word. */
const FIRST_UNSPACED = 0x0e00;
const ALPHABETIC_AGAIN = { from: 0x1d00, to: 0x2000 };

export interface Likeness {
  /** The position of the earlier text that this one repeats. */
  readonly original: number;
  readonly similarity: number;
}

/** For each text, the earlier one that it nearly repeats, if any. An original never repeats another itself. */
export function findNearDuplicates(texts: readonly string[]): (Likeness | undefined)[] {
  const buckets = new Buckets((BINS / BAND) * texts.length);
  const sketches = new Int32Array(BINS * texts.length).fill(EMPTY);
  const sketchOf = (position: number): Int32Array =>
    sketches.subarray(BINS * position, BINS * (position + 1));
  return texts.map((text, position) => {
    const sketch = sketchOf(position);
    eachShingle(text, (shingle) => {
      if (shingle < sketch[shingle % BINS]) sketch[shingle % BINS] = shingle;
    });
    const keys = bucketKeys(sketch);
    const tried: number[] = [];
    for (const key of keys) {
      for (const original of buckets.latest(key, MOST_PER_BUCKET)) {
        if (tried.includes(original) || agreement(sketch, sketchOf(original)) < LEAST_AGREEMENT) continue;
        tried.push(original);
        const similarity = jaccard(text, texts[original]);
        if (similarity >= LEAST_SIMILARITY) return { original, similarity };
      }
    }
    for (const key of keys) buckets.add(key, position);
    return undefined;
  });
}

const isWordCode = new Int8Array(1 << 16);

/** A 30-bit hash of each word together with the one before it. It makes no strings, as it reads every job. */
function eachShingle(raw: string, visit: (shingle: number) => void): void {
  const text = raw.normalize().toLowerCase();
  let previous = 0;
  let word = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    isWordCode[code] ||=
      WORD_CHARACTER.test(String.fromCharCode(code)) || (code >= 0xd800 && code < 0xe000) ? 1 : -1;
    if (isWordCode[code] > 0) {
      word = Math.imul(word ^ code, 0x01000193) ^ 1;
      if (code < FIRST_UNSPACED || (code >= ALPHABETIC_AGAIN.from && code < ALPHABETIC_AGAIN.to)) continue;
    }
    if (word === 0) continue;
    const mixed = Math.imul(Math.imul(previous, 0x85ebca6b) ^ word ^ (word >>> 15), 0xc2b2ae35);
    visit(Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 2);
    previous = word;
    word = 0;
  }
}

function bucketKeys(sketch: Int32Array): number[] {
  const keys: number[] = [];
  for (let first = 0; first < BINS; first += BAND) {
    let key = 0;
    for (let bin = first; bin < first + BAND; bin++) key = Math.imul(key, 0x9e3779b1) ^ (sketch[bin] % EMPTY);
    if (key !== 0) keys.push(key >> 1);
  }
  return keys;
}

function agreement(a: Int32Array, b: Int32Array): number {
  let equal = 0;
  let filled = 0;
  for (let bin = 0; bin < BINS; bin++) {
    if (a[bin] === EMPTY && b[bin] === EMPTY) continue;
    filled++;
    if (a[bin] === b[bin]) equal++;
  }
  return equal / filled;
}

function jaccard(first: string, second: string): number {
  if (first === second) return 1;
  const [a, b] = [first, second].map((text) => {
    const shingles = new Set<number>();
    eachShingle(text, (shingle) => shingles.add(shingle));
    return shingles;
  });
  let both = 0;
  for (const shingle of a) if (b.has(shingle)) both++;
  return both / (a.size + b.size - both);
}
