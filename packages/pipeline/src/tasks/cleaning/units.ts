import { bothSides, hashText, SIDES, type Sides, type Unit } from '@isogloss/core';
import type { Memory } from '@isogloss/formats';

/** A paragraph or two. What is learnt from a longer text is learnt from its start. */
const LONGEST_SAMPLED = 4000;
const MOST_SAMPLED = 20_000;
/** A Set holds fewer than 2²⁴ values. */
const SHARDS = 64;

export function* unitsOf(memory: Memory): Generator<Unit> {
  for (const { unit } of memory.parts()) if (unit !== undefined) yield unit;
}

/** Nothing for a unit that makes no claim to be a translation: a draft, or one that is in other languages. */
export function pairToJudge(
  { cells, unfinished }: Unit,
  { otherLanguages }: Memory,
): Sides<string> | undefined {
  const isElsewhere = SIDES.some((side) => !cells[side]) && otherLanguages.some((column) => cells[column]);
  return unfinished !== undefined || isElsewhere ? undefined : bothSides((side) => String(cells[side] ?? ''));
}

/** 53 bits, so that among ten million texts two are taken for one about once in 200 memories. */
function fingerprintOf(text: string, seed: number): number {
  return hashText(text, seed) * 2 ** 21 + (hashText(text, ~seed) >>> 11);
}

/** Tells whether a unit repeats an earlier one in all its texts and tags, and in its context. */
export function repeatFinder({ columns, otherLanguages }: Memory): (unit: Unit) => boolean {
  const markup = columns.filter((column) => column.endsWith('.markup'));
  const telling = [...SIDES, ...otherLanguages, ...markup, 'context'];
  const seen = Array.from({ length: SHARDS }, () => new Set<number>());
  return ({ cells }) => {
    const texts = telling.map((column) => String(cells[column] ?? '').trim());
    const fingerprint = fingerprintOf(texts.join('\0').normalize(), 0);
    const shard = seen[fingerprint % SHARDS];
    return shard.size === shard.add(fingerprint).size;
  };
}

/** The different pairs with the lowest hashes, in that order: the same, whatever the order of the memory. */
export function sampleOf(memory: Memory, seed: number): { sample: Sides<string>[]; units: number } {
  let lowest = new Map<number, Sides<string>>();
  let [bound, units] = [Number.POSITIVE_INFINITY, 0];
  const trim = (): void => {
    lowest = new Map([...lowest].sort(([a], [b]) => a - b).slice(0, MOST_SAMPLED));
    if (lowest.size === MOST_SAMPLED) bound = [...lowest.keys()][MOST_SAMPLED - 1];
  };
  for (const unit of unitsOf(memory)) {
    units++;
    const pair = pairToJudge(unit, memory);
    if (pair === undefined) continue;
    const key = fingerprintOf(`${pair.source}\0${pair.target}`.normalize(), seed);
    if (key <= bound)
      lowest.set(
        key,
        bothSides((side) => pair[side].slice(0, LONGEST_SAMPLED)),
      );
    if (lowest.size === 2 * MOST_SAMPLED) trim();
  }
  trim();
  return { sample: [...lowest.values()], units };
}
