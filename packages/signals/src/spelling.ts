import {
  type Batch,
  bothSides,
  type Context,
  defaultContext,
  definePlugin,
  type Evidence,
  type FittedSignal,
  parseState,
  type Sides,
  stateSchema,
  type Vectorizer,
  z,
} from '@isogloss/core';
import { entriesOf, joinEvidence, wordEvidence } from './terms/evidence.js';
import {
  backgroundOf,
  createWeighting,
  maxTermsOption,
  type Unit,
  unitsOption,
  weightingOption,
} from './terms/weighting.js';

/** The cosine of two documents over one vocabulary that both languages share. It needs no pairs. */
export const spelling = definePlugin('signal', {
  name: 'spelling',
  description: 'Words and parts of words that are spelt alike in both languages',
  options: {
    weighting: weightingOption,
    units: unitsOption('word', 'gram'),
    maxTerms: maxTermsOption(200_000),
  },
  create({ weighting, units, maxTerms }, registry) {
    // A name that training never saw is the best evidence of all, so unseen terms are kept.
    const weightings = units.map((unit) =>
      createWeighting(registry, weighting, { unit, maxTerms, minDocuments: 2, unseen: 'hash' }),
    );
    return {
      fit(training, context = defaultContext) {
        const { source, target } = backgroundOf(training);
        return fitted(
          units,
          weightings.map((each) => each.fit([...source, ...target], context)),
        );
      },
      restore(state) {
        const saved = parseState(
          z.object({ vocabularies: z.array(stateSchema).length(units.length) }),
          state,
        );
        return fitted(
          units,
          weightings.map((each, at) => each.restore(saved.vocabularies[at])),
        );
      },
    };
  },
});

function fitted(units: readonly Unit[], vectorizers: readonly Vectorizer[]): FittedSignal {
  return {
    channels: units.map((unit) => ({ name: `${unit}s` })),
    embed: (batch, _side, context) => vectorizers.map((vectorizer) => vectorizer.transform(batch, context)),
    explain: (pairs, context = defaultContext) =>
      joinEvidence(vectorizers.map((each, at) => sharedTerms(`${units[at]}s`, each, pairs, context))),
    describe: () => Object.fromEntries(units.map((unit, at) => [`${unit}s`, vectorizers[at].terms.length])),
    save: () => ({ vocabularies: vectorizers.map((vectorizer) => vectorizer.save()) }),
  };
}

/** The words behind the dot product of each pair's vectors. */
export function sharedTerms(
  channel: string,
  vectorizer: Vectorizer,
  pairs: Sides<Batch>,
  context: Context,
): Evidence[][] {
  const vectors = bothSides((side) => vectorizer.transform(pairs[side], context));
  return wordEvidence(
    channel,
    pairs,
    bothSides(() => vectorizer),
    (pair, add) => {
      const target = entriesOf(vectors.target, pair);
      for (const [column, weight] of entriesOf(vectors.source, pair)) {
        const other = target.get(column);
        if (other !== undefined) add(column, column, weight * other);
      }
    },
    context,
  );
}
