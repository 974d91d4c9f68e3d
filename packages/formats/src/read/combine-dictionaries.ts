import type { Dictionary } from '@isogloss/core';

export interface NamedDictionary {
  readonly name: string;
  readonly dictionary: Dictionary;
}

const DIRECTIONS = ['targetGivenSource', 'sourceGivenTarget'] as const;

export function turned({ source, target, targetGivenSource, sourceGivenTarget }: Dictionary): Dictionary {
  return {
    source: target,
    target: source,
    ...(sourceGivenTarget && { targetGivenSource: sourceGivenTarget }),
    ...(targetGivenSource && { sourceGivenTarget: targetGivenSource }),
  };
}

/**
 * One entry for each pair of words, with the highest probability that any of the parts gives it. A part that
 * shares more entries with those before it when it is turned round is the table of the other direction.
 */
export function combineDictionaries(
  parts: readonly NamedDictionary[],
  note: (message: string) => void,
): Dictionary {
  const [source, target]: string[][] = [[], []];
  const places = new Map<string, number>();
  const shared = (dictionary: Dictionary): number =>
    keysOf(dictionary).filter((key) => places.has(key)).length;
  const placed = parts.map(({ name, dictionary: given }) => {
    const dictionary = shared(turned(given)) > shared(given) ? turned(given) : given;
    if (dictionary !== given) note(`${name} goes the other way than ${parts[0].name}, and is turned round.`);
    const at = keysOf(dictionary).map((key, entry) => {
      const place = places.get(key) ?? source.length;
      places.set(key, place);
      [source[place], target[place]] = [dictionary.source[entry], dictionary.target[entry]];
      return place;
    });
    return { name, dictionary, at, isPlain: DIRECTIONS.every((direction) => !dictionary[direction]) };
  });
  const weighted = DIRECTIONS.filter((direction) => placed.some(({ dictionary }) => dictionary[direction]));
  for (const { name, isPlain } of placed)
    if (isPlain && weighted.length > 0) note(`${name} has no weights, so its entries are given 1.`);
  const probabilities = weighted.map((direction) => {
    const highest = new Float32Array(source.length);
    for (const { dictionary, at, isPlain } of placed)
      for (const [entry, place] of at.entries())
        highest[place] = Math.max(highest[place], dictionary[direction]?.[entry] ?? Number(isPlain));
    return [direction, highest];
  });
  return { source, target, ...Object.fromEntries(probabilities) };
}

function keysOf({ source, target }: Dictionary): string[] {
  return source.map((word, entry) => `${word}\t${target[entry]}`);
}
