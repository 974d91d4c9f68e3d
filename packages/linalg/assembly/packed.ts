// An entry is one 32-bit number: an index in the upper 23 bits, and a signed level in the lower 9.

function indexOf(entry: u32): usize {
  return entry >>> 9;
}

function levelOf(entry: u32): i32 {
  return ((<i32>entry) << 23) >> 23;
}

/** Sets each entry's place among the 16-bit `levels` to its level, or to 0 if `factor` is 0 and not 1. */
export function spreadEntries(entries: usize, count: usize, factor: i32, levels: usize): void {
  for (const end = entries + count * 4; entries < end; entries += 4) {
    const entry = load<u32>(entries);
    store<i16>(levels + indexOf(entry) * 2, factor * levelOf(entry));
  }
}

/** The dot product of at most 2¹⁵ entries with a spread row, which stays within 32 bits. */
export function dotEntries(entries: usize, count: usize, levels: usize): i32 {
  const end = entries + count * 4;
  let sum = 0;
  for (; entries + 16 <= end; entries += 16)
    sum +=
      productWith(load<u32>(entries), levels) +
      productWith(load<u32>(entries, 4), levels) +
      productWith(load<u32>(entries, 8), levels) +
      productWith(load<u32>(entries, 12), levels);
  for (; entries < end; entries += 4) sum += productWith(load<u32>(entries), levels);
  return sum;
}

function productWith(entry: u32, levels: usize): i32 {
  return levelOf(entry) * load<i16>(levels + indexOf(entry) * 2);
}

/** Makes a division by 2¹⁶ round to the nearest. Hundreds of terms that are all rounded down would shrink a sum. */
const HALF: i32 = 1 << 15;

/**
 * Adds each entry's level, times its list's weight and over 2¹⁶, to its 16-bit sum, for the rows from `top` up to `bottom`.
 * `sums` starts at row `top`. A list is its address, its end and its weight, in the order of the rows. Its address moves on.
 */
export function addLists(lists: usize, count: usize, sums: usize, top: usize, bottom: usize): void {
  sums -= top * 2;
  for (const last = lists + count * 12; lists < last; lists += 12) {
    let at = load<usize>(lists);
    const end = load<usize>(lists, 4);
    const weight = load<i32>(lists, 8);
    // A list names no row twice, so four sums can be fetched before any is stored.
    for (; at + 16 <= end && indexOf(load<u32>(at, 12)) < bottom; at += 16) {
      const entries = v128.load(at);
      const targets = i32x4.add(i32x4.splat(<i32>sums), i32x4.shl(i32x4.shr_u(entries, 9), 1));
      const levels = i32x4.shr_s(i32x4.shl(entries, 23), 23);
      const terms = i32x4.shr_s(i32x4.add(i32x4.mul(levels, i32x4.splat(weight)), i32x4.splat(HALF)), 16);
      const a = <usize>i32x4.extract_lane(targets, 0);
      const b = <usize>i32x4.extract_lane(targets, 1);
      const c = <usize>i32x4.extract_lane(targets, 2);
      const d = <usize>i32x4.extract_lane(targets, 3);
      const sumA = load<i16>(a) + i32x4.extract_lane(terms, 0);
      const sumB = load<i16>(b) + i32x4.extract_lane(terms, 1);
      const sumC = load<i16>(c) + i32x4.extract_lane(terms, 2);
      const sumD = load<i16>(d) + i32x4.extract_lane(terms, 3);
      store<i16>(a, sumA);
      store<i16>(b, sumB);
      store<i16>(c, sumC);
      store<i16>(d, sumD);
    }
    for (; at < end && indexOf(load<u32>(at)) < bottom; at += 4) {
      const entry = load<u32>(at);
      const sum = sums + indexOf(entry) * 2;
      store<i16>(sum, load<i16>(sum) + ((weight * levelOf(entry) + HALF) >> 16));
    }
    store<usize>(lists, at);
  }
}

/** As `fetchRows`, for the lists of `addLists`. The four bytes after the last list are written over. */
export function fetchLists(lists: usize, count: usize): void {
  let seen = 0;
  for (const last = lists + count * 12; lists < last; lists += 12)
    for (let at = load<usize>(lists), end = load<usize>(lists, 4); at < end; at += 64) seen |= load<i32>(at);
  store<i32>(lists, seen);
}
