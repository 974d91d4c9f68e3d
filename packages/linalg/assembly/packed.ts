// An entry is one 32-bit number: an index in the upper 23 bits, and a signed level in the lower 9.

/** Sums are ranked by the logarithm, to a 32nd of a doubling. */
const CLASSES: usize = 1024;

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

/**
 * Adds each entry's level, times its list's weight, to its sum. A list is its address, its length and its weight.
 * The four bytes after the last are written over.
 */
export function addLists(lists: usize, count: usize, sums: usize): void {
  fetchLists(lists, count);
  for (const last = lists + count * 12; lists < last; lists += 12) {
    let at = load<usize>(lists);
    const end = at + load<usize>(lists, 4) * 4;
    const weight = load<i32>(lists, 8);
    // A list names no row twice, so four sums can be fetched before any is stored.
    for (; at + 16 <= end; at += 16) {
      const a = load<u32>(at);
      const b = load<u32>(at, 4);
      const c = load<u32>(at, 8);
      const d = load<u32>(at, 12);
      const sumA = load<i32>(sums + indexOf(a) * 4) + weight * levelOf(a);
      const sumB = load<i32>(sums + indexOf(b) * 4) + weight * levelOf(b);
      const sumC = load<i32>(sums + indexOf(c) * 4) + weight * levelOf(c);
      const sumD = load<i32>(sums + indexOf(d) * 4) + weight * levelOf(d);
      store<i32>(sums + indexOf(a) * 4, sumA);
      store<i32>(sums + indexOf(b) * 4, sumB);
      store<i32>(sums + indexOf(c) * 4, sumC);
      store<i32>(sums + indexOf(d) * 4, sumD);
    }
    for (; at < end; at += 4) {
      const entry = load<u32>(at);
      const sum = sums + indexOf(entry) * 4;
      store<i32>(sum, load<i32>(sum) + weight * levelOf(entry));
    }
  }
}

/** As `fetchRows`: the start of each list, from where the processor reads ahead by itself. */
function fetchLists(lists: usize, count: usize): void {
  let seen = 0;
  for (const last = lists + count * 12; lists < last; lists += 12)
    for (
      let at = load<usize>(lists), end = at + min<usize>(256, load<usize>(lists, 4) * 4);
      at < end;
      at += 64
    )
      seen |= load<i32>(at);
  store<i32>(lists, seen);
}

/**
 * Clears the sums that `addLists` made, and leaves the `most` highest positive ones at `found`, each as its row and its
 * sum. Returns how many. `found` needs room for all the lists' entries, and `counts` for a number in each class.
 */
export function takeHighest(
  lists: usize,
  count: usize,
  sums: usize,
  most: i32,
  counts: usize,
  found: usize,
): i32 {
  memory.fill(counts, 0, CLASSES * 4);
  let next = found;
  // The lowest class that is still needed, the highest sum that is not in a class above it, and how many sums are.
  let least: usize = 0;
  let floor = 0;
  let above = 0;
  for (const last = lists + count * 12; lists < last; lists += 12)
    for (let at = load<usize>(lists), end = at + load<usize>(lists, 4) * 4; at < end; at += 4) {
      const row = indexOf(load<u32>(at));
      const sum = load<i32>(sums + row * 4);
      store<i32>(sums + row * 4, 0);
      if (sum <= floor) continue;
      store<u32>(next, row);
      store<i32>(next, sum, 4);
      next += 8;
      const rank = classOf(sum);
      store<i32>(counts + rank * 4, load<i32>(counts + rank * 4) + 1);
      above += <i32>(rank > least);
      if (above < most) continue;
      while (above >= most) above -= load<i32>(counts + ++least * 4);
      floor = <i32>Mathf.ceil(reinterpret<f32>((<u32>(least + 1 + (127 << 5))) << 18)) - 1;
    }
  let kept = found;
  for (let at = found, ties = most - above; at < next; at += 8) {
    const rank = classOf(load<i32>(at, 4));
    if (rank < least || (rank === least && ties-- <= 0)) continue;
    store<u64>(kept, load<u64>(at));
    kept += 8;
  }
  return <i32>((kept - found) / 8);
}

function classOf(sum: i32): usize {
  return (reinterpret<u32>(<f32>sum) >>> 18) - (127 << 5);
}
