import type { Sides } from '@isogloss/core';

/** The numbers of the sentences that go together. One side is empty for a sentence that has no mate. */
type Bead = Sides<readonly number[]>;

export interface BeadComparison {
  /** The share of the found beads that are in the gold, those with an empty side included. */
  readonly precision: number;
  /** The share of the gold beads with both sides that were found. */
  readonly recall: number;
  /** Of those two: strict F1, as Thompson and Koehn (2019) score Vecalign. */
  readonly f1: number;
  /** With the beads that have an empty side in recall too. */
  readonly f1All: number;
  readonly correct: number;
  readonly found: number;
  readonly gold: number;
}

/** Scores the sentence alignments of some documents. A bead is right only if it is exactly one of the gold. */
export function compareBeads(
  found: readonly (readonly Bead[])[],
  gold: readonly (readonly Bead[])[],
): BeadComparison {
  const [foundBeads, goldBeads] = [byKey(found), byKey(gold)];
  const correct = [...foundBeads.keys()].filter((key) => goldBeads.has(key)).length;
  const pairs = [...goldBeads].filter(([, { source, target }]) => source.length > 0 && target.length > 0);
  const precision = correct / (foundBeads.size || 1);
  const recall = pairs.filter(([key]) => foundBeads.has(key)).length / (pairs.length || 1);
  return {
    precision,
    recall,
    f1: (2 * precision * recall) / (precision + recall || 1),
    f1All: (2 * correct) / (foundBeads.size + goldBeads.size || 1),
    correct,
    found: foundBeads.size,
    gold: goldBeads.size,
  };
}

function byKey(documents: readonly (readonly Bead[])[]): Map<string, Bead> {
  const sorted = (numbers: readonly number[]): string => numbers.toSorted((a, b) => a - b).join();
  return new Map(
    documents.flatMap((beads, d) =>
      beads.map((bead) => [`${d} ${sorted(bead.source)} ${sorted(bead.target)}`, bead] as const),
    ),
  );
}
