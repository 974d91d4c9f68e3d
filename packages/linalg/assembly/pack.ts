// A panel holds `width` lines (rows of A, or columns of B) interleaved: all their first entries, then
// all their second. Lines move four at a time, so a panel of three spills one entry, which the next
// store overwrites; panels are spaced to allow for that.

/** Packs lines whose entries are adjacent in the source. */
export function packAlong(
  source: usize,
  stride: usize,
  lines: i32,
  depth: i32,
  target: usize,
  width: i32,
  panelBytes: usize,
): void {
  const step = <usize>width * 4;
  for (let first = 0; first < lines; first += width, target += panelBytes)
    for (let lane = 0; lane < width; lane += 4) {
      let from = source + <usize>(first + lane) * stride;
      let to = target + <usize>lane * 4;
      for (let k = 0; k < depth; k += 4, from += 16, to += 4 * step) transposeQuad(from, stride, to, step);
    }
}

/** Packs lines that lie side by side in the source. */
export function packAcross(
  source: usize,
  stride: usize,
  lines: i32,
  depth: i32,
  target: usize,
  width: i32,
  panelBytes: usize,
): void {
  const step = <usize>width * 4;
  for (let first = 0; first < lines; first += width, target += panelBytes) {
    let from = source + <usize>first * 4;
    let to = target;
    for (let k = 0; k < depth; k++, from += stride, to += step) {
      v128.store(to, v128.load(from));
      if (width <= 4) continue;
      v128.store(to, v128.load(from, 16), 16);
      v128.store(to, v128.load(from, 32), 32);
    }
  }
}

function transposeQuad(from: usize, stride: usize, to: usize, step: usize): void {
  const a = v128.load(from);
  const b = v128.load(from + stride);
  const c = v128.load(from + 2 * stride);
  const d = v128.load(from + 3 * stride);
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<f64>(abLow, cdLow, 0, 2));
  v128.store(to + step, v128.shuffle<f64>(abLow, cdLow, 1, 3));
  v128.store(to + 2 * step, v128.shuffle<f64>(abHigh, cdHigh, 0, 2));
  v128.store(to + 3 * step, v128.shuffle<f64>(abHigh, cdHigh, 1, 3));
}
