export interface Random {
  /** In [0, 1). */
  uniform(): number;
  /** From 0 to `bound` − 1. */
  integer(bound: number): number;
  /** Standard normal. */
  normal(): number;
  /** The numbers 0 to `length` − 1, shuffled. */
  permutation(length: number): Int32Array;
}

/** A Weyl sequence through MurmurHash3's finaliser: the same numbers on every platform. */
export function seededRandom(seed: number): Random {
  let state = mix(seed);
  const uniform = (): number => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
  const integer = (bound: number): number => Math.floor(uniform() * bound);
  return {
    uniform,
    integer,
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
    permutation(length) {
      const order = new Int32Array(length);
      for (let next = 1; next < length; next++) {
        const slot = integer(next + 1);
        order[next] = order[slot];
        order[slot] = next;
      }
      return order;
    },
  };
}

/** A fast 32-bit hash (FNV-1a, mixed) for ordering and bucketing. It is no checksum. */
export function hashText(text: string, seed = 0): number {
  let hash = 0x811c9dc5 ^ seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash);
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
