import { offsetOf } from './sparse-rows';

const TOP_LEVEL = 255;

/**
 * Packs the rows of `count` parts side by side, each row's entries by falling size and without zeros. A part is the
 * address of its matrix, its first column and its factor. `packed` is a matrix too, which gets the entries as its
 * indices and each row's step as its values. `room` holds a count for each level, and then a row.
 */
export function packRows(parts: usize, count: usize, rows: usize, packed: usize, room: usize): void {
  const lastPart = parts + count * 12;
  const unsorted = room + (TOP_LEVEL + 1) * 4;
  let size: usize = 0;
  store<usize>(load<usize>(packed), 0);
  for (let row: usize = 0; row < rows; row++) {
    let largest: f32 = 0;
    for (let part = parts; part < lastPart; part += 12)
      largest = max(largest, load<f32>(part, 8) * largestIn(load<usize>(part), row));
    memory.fill(room, 0, unsorted - room);
    let end = unsorted;
    for (let part = parts; part < lastPart && largest > 0; part += 12)
      end = appendEntries(part, row, <f32>TOP_LEVEL / largest, room, end);
    const kept = (end - unsorted) / 4 - load<usize>(room);
    placeBySize(unsorted, end, room, load<usize>(packed, 4) + size * 4);
    size += kept;
    store<usize>(load<usize>(packed) + row * 4, size, 4);
    store<f32>(load<usize>(packed, 8) + row * 4, largest / <f32>TOP_LEVEL);
  }
}

function largestIn(matrix: usize, row: usize): f32 {
  const values = load<usize>(matrix, 8);
  // Without their signs, floats are in the order of their bits.
  let largest = 0;
  for (let at = values + offsetOf(matrix, row), end = values + offsetOf(matrix, row + 1); at < end; at += 4)
    largest = max(largest, load<i32>(at) & 0x7fffffff);
  return reinterpret<f32>(largest);
}

function appendEntries(part: usize, row: usize, perStep: f32, counts: usize, next: usize): usize {
  const matrix = load<usize>(part);
  const indices = load<usize>(matrix, 4);
  const values = load<usize>(matrix, 8);
  const left = load<i32>(part, 4);
  const factor = load<f32>(part, 8) * perStep;
  for (let at = offsetOf(matrix, row), end = offsetOf(matrix, row + 1); at < end; at += 4, next += 4) {
    // Adding 1.5 · 2²³ leaves the nearest whole number in the lowest bits.
    const level = (reinterpret<i32>(load<f32>(values + at) * factor + 12582912) << 23) >> 23;
    const counter = counts + abs(level) * 4;
    store<i32>(counter, load<i32>(counter) + 1);
    store<i32>(next, ((left + load<i32>(indices + at)) << 9) | (level & 511));
  }
  return next;
}

/** A counting sort. */
function placeBySize(from: usize, to: usize, counts: usize, sorted: usize): void {
  for (let level = TOP_LEVEL; level >= 0; level--) {
    const count = load<usize>(counts + level * 4);
    store<usize>(counts + level * 4, sorted);
    sorted += count * 4;
  }
  for (let at = from; at < to; at += 4) {
    const entry = load<i32>(at);
    const counter = counts + abs((entry << 23) >> 23) * 4;
    const place = load<usize>(counter);
    store<i32>(place, entry);
    store<usize>(counter, place + 4);
  }
}
