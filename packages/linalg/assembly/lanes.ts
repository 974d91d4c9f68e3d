// AssemblyScript. A `usize` is an address or a distance in bytes; an `i32` counts entries.

/** ab + c, in one instruction where the engine has relaxed SIMD. That nearly doubles a product's speed. */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, c) : f32x4.add(f32x4.mul(a, b), c);
}

export function sumOfLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Adds weight × lanes to the four numbers at `target`. */
export function addScaled(target: usize, weight: v128, lanes: v128): void {
  v128.store(target, multiplyAdd(weight, lanes, v128.load(target)));
}
