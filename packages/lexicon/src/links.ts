import type { WordLinks } from '@isogloss/core';
import type { WordLink } from './symmetrize.js';

/** The links of one pair, or of one entry in a phrase table. */
export function linksOf({ source, target, offsets }: WordLinks, index: number): WordLink[] {
  const links: WordLink[] = [];
  for (let k = offsets[index]; k < offsets[index + 1]; k++) links.push([source[k], target[k]]);
  return links;
}

export function packLinks(lists: Iterable<readonly WordLink[]>): WordLinks {
  const [source, target, offsets]: number[][] = [[], [], [0]];
  for (const links of lists) {
    for (const link of links) {
      source.push(link[0]);
      target.push(link[1]);
    }
    offsets.push(source.length);
  }
  return { source: new Int32Array(source), target: new Int32Array(target), offsets: new Int32Array(offsets) };
}
