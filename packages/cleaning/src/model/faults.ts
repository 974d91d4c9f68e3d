import { type Random, SIDES, type Side, type Sides } from '@isogloss/core';
import type { Token } from './tokens.js';

/** A unit of the sample. */
export interface Sampled {
  readonly texts: Sides<string>;
  readonly tokens: Sides<readonly Token[]>;
  readonly fold: number;
}

/** A fault that is learnt by giving it to the memory's own units. */
export interface Fault {
  readonly reason: string;
  /** Its share of the units, before the memory has been seen. */
  readonly share: number;
  /** The weights of the first features, before anything has been learnt. */
  readonly prior: readonly number[];
  /** `other` draws another unit of the same fold. */
  spoil(
    texts: Sides<string>,
    other: () => Sides<string> | undefined,
    random: Random,
  ): Sides<string> | undefined;
}

/** What is assumed before the memory is seen counts as much as this many units. */
export const PRIOR_UNITS = 50;

const unrelated: Fault = {
  reason: 'not a translation',
  share: 0.05,
  prior: [0, -1, 0.7, -1],
  spoil(texts, other, random) {
    const [side, lender] = [SIDES[random.integer(2)], other()];
    return lender && { ...texts, [side]: lender[side] };
  },
};

const SHORTEST_CUT = 12;

const cutShort = (side: Side): Fault => ({
  reason: `${side} cut short`,
  share: 0.01,
  prior: [-1],
  spoil(texts, _, random) {
    const text = texts[side];
    if (text.length < SHORTEST_CUT) return undefined;
    const kept = Math.floor(text.length * (0.25 + 0.5 * random.uniform()));
    const part =
      random.integer(4) > 0
        ? text.slice(0, kept).replace(/ \S{0,12}$/, '')
        : text.slice(-kept).replace(/^\S{0,12} /, '');
    return { ...texts, [side]: part };
  },
});

const addedTo = (side: Side): Fault => ({
  reason: `${side} added to`,
  share: 0.01,
  prior: [-1],
  spoil(texts, other, random) {
    const parts = [texts[side], other()?.[side]];
    return parts[1] === undefined
      ? undefined
      : { ...texts, [side]: (random.integer(3) > 0 ? parts : parts.reverse()).join(' ') };
  },
});

export const FAULTS: readonly Fault[] = [unrelated, ...SIDES.map(cutShort), ...SIDES.map(addedTo)];

/**
 * Draws a unit that an aligner might have taken for a given one: mostly one that shares its rarest term, and so
 * tends to be on the same topic. One that has either of its texts would make no fault.
 */
export function lenders(
  sample: readonly Sampled[],
  random: Random,
): (at: number) => Sides<string> | undefined {
  const sharing = new Map<string, number[]>();
  const keysOf = ({ tokens, fold }: Sampled): string[] => [
    `${fold}`,
    ...new Set(tokens.source.map(({ term }) => `${fold} ${term}`)),
  ];
  for (const [at, unit] of sample.entries()) {
    for (const key of keysOf(unit)) sharing.get(key)?.push(at) ?? sharing.set(key, [at]);
  }
  return (at) => {
    const [ofFold, ...ofTerms] = keysOf(sample[at]).map((key) => sharing.get(key) ?? []);
    const rarest = ofTerms.filter(({ length }) => length > 1).sort((a, b) => a.length - b.length)[0];
    const group = random.integer(8) === 0 ? ofFold : (rarest ?? ofFold);
    const { texts } = sample[group[(group.indexOf(at) + 1) % group.length]];
    return SIDES.some((side) => texts[side] === sample[at].texts[side]) ? undefined : texts;
  };
}
