/** Texts are near-duplicates when they share this much of their pairs of neighbouring words (Jaccard). */
const LEAST_SIMILARITY = 0.8;
/** One-permutation MinHash in bands of two. It proposes over 99% of the pairs at that similarity. */
const BINS = 12;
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
  const buckets = new Map<number, number[]>();
  return texts.map((text, position) => {
    const own = shinglesOf(text);
    const keys = bucketKeys(own);
    let ownSet: Set<number> | undefined;
    for (const original of new Set(keys.flatMap((key) => buckets.get(key) ?? []))) {
      const shorter =
        Math.min(text.length, texts[original].length) / Math.max(text.length, texts[original].length);
      if (shorter < LEAST_SIMILARITY ** 2) continue;
      ownSet ??= new Set(own);
      const similarity = jaccard(ownSet, new Set(shinglesOf(texts[original])));
      if (similarity >= LEAST_SIMILARITY) return { original, similarity };
    }
    for (const key of keys)
      buckets.set(key, [position, ...(buckets.get(key) ?? [])].slice(0, MOST_PER_BUCKET));
    return undefined;
  });
}

const isWordCode = new Int8Array(1 << 16);

/** A 30-bit hash of each word together with the one before it. It makes no strings, as it reads every job. */
function shinglesOf(raw: string): number[] {
  const text = `${raw.normalize().toLowerCase()} `;
  const shingles: number[] = [];
  let previous = 0;
  let word = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    isWordCode[code] ||= WORD_CHARACTER.test(text[at]) || (code >= 0xd800 && code < 0xe000) ? 1 : -1;
    if (isWordCode[code] > 0) {
      word = Math.imul(word ^ code, 0x01000193) + 1;
      if (code < FIRST_UNSPACED || (code >= ALPHABETIC_AGAIN.from && code < ALPHABETIC_AGAIN.to)) continue;
    }
    if (word === 0) continue;
    const mixed = Math.imul(Math.imul(previous, 0x85ebca6b) ^ word ^ (word >>> 15), 0xc2b2ae35);
    shingles.push(Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 2);
    previous = word;
    word = 0;
  }
  return shingles;
}

function bucketKeys(shingles: readonly number[]): number[] {
  const none = 1 << 30;
  const least = new Int32Array(BINS).fill(none);
  for (const shingle of shingles) least[shingle % BINS] = Math.min(least[shingle % BINS], shingle);
  const keys: number[] = [];
  for (let bin = 0; bin < BINS; bin += 2)
    if (least[bin] < none || least[bin + 1] < none)
      keys.push((Math.imul(least[bin], 0x9e3779b1) ^ least[bin + 1]) >> 1);
  return keys;
}

function jaccard(a: ReadonlySet<number>, b: ReadonlySet<number>): number {
  let both = 0;
  for (const shingle of a) if (b.has(shingle)) both++;
  return both / (a.size + b.size - both);
}
