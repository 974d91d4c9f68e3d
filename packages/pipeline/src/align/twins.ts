import type { Assignment } from '@isogloss/alignment';
import { gram } from '@isogloss/linalg';
import { batchOf, type Setting } from '../model/embedder.js';
import type { Pool } from './tidy/pool.js';

// Chosen on dev pools of help pages. bench/alignment.js measures a change.
/** The cosine at which two documents of one language are twins. */
const TWINS = 0.65;
/** More twins than this share come in bunches, and so do not stand out as a mate does. */
const MOST_SHARE = 0.05;
const MOST_SAMPLED = 1000;

/**
 * The pages on the sine and the cosine differ in a word, so each lines up with the other's translation. No two
 * documents of one side are mates, so the share of them that have such a twin says how many to expect on the other.
 */
export function twinShare({ documents, distinct }: Pool, setting: Setting): number {
  if (distinct < 2) return 0;
  const batch = batchOf(documents.slice(0, Math.min(distinct, MOST_SAMPLED)), 'source', setting);
  const weighting = setting.registry.create('weighting', { name: 'tfidf', minDocuments: 1 });
  const { rows, values } = gram(weighting.fit([batch]).transform(batch), setting.context);
  let twins = 0;
  for (let row = 0; row < rows; row++)
    if (
      values.subarray(row * rows, (row + 1) * rows).some((cosine, other) => other !== row && cosine > TWINS)
    )
      twins++;
  return Math.min(MOST_SHARE, twins / rows);
}

/**
 * Warns where a twin may be among the pairs that are listed by default: by their share, or because some were seen to
 * line up and not every document has a mate.
 */
export function noteTwins(
  { share, wereSeen }: { readonly share: number; readonly wereSeen: boolean },
  { links, mates }: Assignment,
  { context }: Setting,
): void {
  if ((wereSeen ? 1 : share) * (links.length - mates) > 0.5 && links[0].probability >= 0.5)
    context.note(
      'Some documents differ from another in only a few words, as pages from one template do. ' +
        "One whose mate is missing may be paired with its mate's twin, even at a high score: check such pairs with --report.",
    );
}
