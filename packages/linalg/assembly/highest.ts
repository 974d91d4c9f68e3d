// The highest of many sums that come in stretches, without a heap: sums are ranked in 512 classes by their logarithm,
// to a 32nd of a doubling. A tally starts as zeros, and holds these 32-bit numbers:

/** The lowest class that is still needed. */
const LEAST: usize = 0;
/** How many sums are in the classes above it. */
const ABOVE: usize = 4;
/** How many sums have been noted. */
const NOTED: usize = 8;
/** How many are in each class. */
const COUNTS: usize = 12;

/**
 * Clears the 16-bit sums of the rows from `top` up to `bottom`, 32 at a time. Those that may be among the `most` highest
 * positive ones are noted at `found`, each as its row and its sum.
 */
export function noteHighest(
  sums: usize,
  top: usize,
  bottom: usize,
  most: i32,
  tally: usize,
  found: usize,
): void {
  const zero = i16x8.splat(0);
  let floors = floorsOf(tally);
  for (let row = top; row < bottom; row += 32, sums += 64) {
    const a = v128.load(sums);
    const b = v128.load(sums, 16);
    const c = v128.load(sums, 32);
    const d = v128.load(sums, 48);
    if (v128.any_true(i16x8.gt_s(i16x8.max_s(i16x8.max_s(a, b), i16x8.max_s(c, d)), floors))) {
      let lanes = lanesAbove(a, b, floors) | (lanesAbove(c, d, floors) << 16);
      for (; lanes !== 0; lanes &= lanes - 1)
        note(row + ctz(lanes), load<i16>(sums + ctz(lanes) * 2), most, tally, found);
      floors = floorsOf(tally);
    }
    v128.store(sums, zero);
    v128.store(sums, zero, 16);
    v128.store(sums, zero, 32);
    v128.store(sums, zero, 48);
  }
}

/** A bit for each of sixteen sums. */
function lanesAbove(low: v128, high: v128, floors: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.gt_s(low, floors), i16x8.gt_s(high, floors)));
}

function note(row: usize, sum: i32, most: i32, tally: usize, found: usize): void {
  const noted = load<usize>(tally, NOTED);
  store<u32>(found + noted * 8, row);
  store<i32>(found + noted * 8, sum, 4);
  store<usize>(tally, noted + 1, NOTED);
  const rank = classOf(sum);
  store<i32>(tally + rank * 4, load<i32>(tally + rank * 4, COUNTS) + 1, COUNTS);
  let least = load<usize>(tally, LEAST);
  let above = load<i32>(tally, ABOVE) + <i32>(rank > least);
  while (above >= most && above > 0) above -= load<i32>(tally + ++least * 4, COUNTS);
  store<usize>(tally, least, LEAST);
  store<i32>(tally, above, ABOVE);
}

/** Leaves only the `most` highest at `found`, clears the tally, and returns how many they are. */
export function keepHighest(most: i32, tally: usize, found: usize): i32 {
  const least = load<usize>(tally, LEAST);
  let ties = most - load<i32>(tally, ABOVE);
  let kept = found;
  for (let at = found, end = found + load<usize>(tally, NOTED) * 8; at < end; at += 8) {
    const rank = classOf(load<i32>(at, 4));
    if (rank < least || (rank === least && ties-- <= 0)) continue;
    store<u64>(kept, load<u64>(at));
    kept += 8;
  }
  memory.fill(tally, 0, COUNTS + 512 * 4);
  return <i32>((kept - found) / 8);
}

function classOf(sum: i32): usize {
  return (reinterpret<u32>(<f32>sum) >>> 18) - (127 << 5);
}

/** In each lane, the highest sum that is no longer needed: any in the lowest class, which has enough already. */
function floorsOf(tally: usize): v128 {
  const least = load<u32>(tally, LEAST);
  const next = reinterpret<f32>((least + 1 + (127 << 5)) << 18);
  return i16x8.splat(least === 0 ? 0 : <i16>(<i32>Mathf.ceil(next) - 1));
}
