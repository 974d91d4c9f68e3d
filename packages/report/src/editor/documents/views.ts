import { SIDES, type Sides } from '@isogloss/core';
import type { Pairing } from '../model/pairing.js';
import { type DocumentPair, type Project, type ProjectDocument, SURE } from '../model/project.js';
import { searchable } from '../parts/text.js';

export const VIEWS = ['Doubtful', 'Above', 'Below', 'Unmatched', 'Decided'] as const;
export type View = (typeof VIEWS)[number];

/** A pair, or a document by itself. */
export type Item = Partial<Sides<number>>;

export function isPair(item: Item): item is DocumentPair {
  return item.source !== undefined && item.target !== undefined;
}

export function itemsOf(view: View, pairing: Pairing, threshold: number): readonly Item[] {
  switch (view) {
    case 'Doubtful':
      return pairing.proposals
        .filter(({ score }) => score < SURE)
        .sort((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5));
    case 'Above':
      return pairing.proposals.filter(({ score }) => score >= threshold).reverse();
    case 'Below':
      return pairing.proposals.filter(({ score }) => score < threshold);
    case 'Unmatched':
      return SIDES.flatMap((side) => pairing.unmatched(side).map((position) => ({ [side]: position })));
    case 'Decided':
      return pairing.decided;
  }
}

const searchText = searchable(({ id, text }: ProjectDocument) => `${id}\n${text}`);

/** `wanted` is folded. */
export function holds({ documents }: Project, item: Item, wanted: string): boolean {
  return SIDES.some(
    (side) => item[side] !== undefined && searchText(documents[side][item[side]]).includes(wanted),
  );
}
