import { type Context, choiceSchema, definePlugin, z } from '@isogloss/core';
import { diagonalMask, toMask } from '../mask.js';
import { builtInMatchers } from '../matchers/index.js';
import { otherPartners, partnersOption } from './partners.js';

/**
 * Matching (§3.2.3, Eq. 5), with at most k partners in place of exactly k: the equalities have no
 * solution when the vocabularies differ in size. Within one language it matches two copies of the
 * vocabulary and adds the mirror image, which may give a word more partners.
 */
export const match = definePlugin('selector', {
  name: 'match',
  description: 'The pairs of greatest total score in which no word has more than k partners',
  options: {
    k: partnersOption,
    matcher: choiceSchema.default('flow').describe('The matcher that solves it'),
    candidates: z
      .int()
      .min(1)
      .default(50)
      .describe("How many of each word's best partners compete; k at least"),
  },
  create({ k, matcher: choice, candidates }, registry) {
    const known = new Set(registry.list('matcher').map(({ name }) => name));
    const matcher = registry
      .with(builtInMatchers.filter(({ name }) => !known.has(name)))
      .create('matcher', choice);
    return {
      select(scores, context?: Context) {
        const partners = otherPartners(k, scores);
        if (partners === 0) return diagonalMask(scores.rows);
        const offered = scores.best(Math.max(candidates, partners));
        const taken = matcher.thin?.(offered, partners) ?? offered;
        if (taken.values.length < offered.values.length) {
          const [some, all] = [taken, offered].map(({ values }) => values.length.toLocaleString('en'));
          context?.note(
            `This matcher can take only ${some} of the ${all} candidate pairs, so its matching may fall short of the best. The matcher "flow" takes all.`,
          );
        }
        return toMask(matcher.match(taken, partners), scores);
      },
    };
  },
});
