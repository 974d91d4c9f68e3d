import type { Link } from '@isogloss/core';

export interface LinkComparison {
  /** How many different links each list has, and how many they share. */
  readonly found: number;
  readonly gold: number;
  readonly correct: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

/** Scores an aligner's links against the known ones. A repeated link counts once, and 0/0 is 0. */
export function compareLinks(found: Iterable<Link>, gold: Iterable<Link>): LinkComparison {
  const [foundKeys, goldKeys] = [keysOf(found), keysOf(gold)];
  let correct = 0;
  for (const key of foundKeys) if (goldKeys.has(key)) correct++;
  return {
    found: foundKeys.size,
    gold: goldKeys.size,
    correct,
    precision: correct / (foundKeys.size || 1),
    recall: correct / (goldKeys.size || 1),
    f1: (2 * correct) / (foundKeys.size + goldKeys.size || 1),
  };
}

function keysOf(links: Iterable<Link>): Set<string> {
  const keys = new Set<string>();
  for (const { source, target } of links) keys.add(JSON.stringify([source, target]).normalize());
  return keys;
}
