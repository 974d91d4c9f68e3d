import {
  type AnyPlugin,
  type Batch,
  bothSides,
  type Configured,
  type Context,
  defaultContext,
  definePlugin,
  type Registry,
  type ResolvedChoice,
  SIDES,
  type Training,
} from '@isogloss/core';
import { fitFeatures, viewOf } from './features.js';
import { type FittedSubspace, fittedSubspace, restoreSubspace } from './fitted.js';
import { buildMasks, planMasks } from './masks.js';
import { MASK_NAMES, type SubspaceOptions, subspaceShape } from './options.js';
import { bestTrial, planTrials } from './tune-solver.js';

/** Choosing the dimensions scores every dev pair against every other, so it takes no more than this many. */
const MOST_DEV_PAIRS = 2000;

/** The paper's pipeline (§3.3): weigh the terms, mask the covariances, solve, and choose the dimensions. */
export const subspaceSignal = definePlugin('signal', {
  name: 'subspace',
  description: 'Likeness in a space that a solver learns from the pairs, with or without masked covariances',
  options: subspaceShape,
  create: (options, registry) => ({
    fit: (training: Training, context: Context = defaultContext): FittedSubspace | undefined =>
      training.pairs.source.documents.length < 2
        ? undefined
        : fitSubspace(options, training, registry, context),
    restore: (state): FittedSubspace => restoreSubspace(state, registry),
  }),
});

function fitSubspace(
  options: SubspaceOptions,
  training: Training,
  registry: Registry,
  context: Context,
): FittedSubspace | undefined {
  const weighting = registry.configure('weighting', options.weighting);
  const trials = planTrials(options, registry);
  const plans = planMasks(options.masks ?? {}, registry);

  const features = bothSides((side) => fitFeatures(weighting, training.pairs[side], registry, context));
  const vectorizers = bothSides((side) => features[side].vectorizer);
  const bare = SIDES.find((side) => vectorizers[side].columns === 0);
  if (bare !== undefined) {
    const { language, documents } = training.pairs[bare];
    const problem = `No ${language} term is left after pruning, with ${documents.length} training pairs.`;
    context.note(`${problem} Give more pairs, or lower the option "minDocuments" of the weighting.`);
    return undefined;
  }
  const words = bothSides((side) => features[side].words);
  const masks = buildMasks(plans, words, training, registry, context);

  const views = bothSides((side) => ({
    matrix: words[side].weights,
    terms: words[side].terms,
    tokens: training.pairs[side].tokens,
  }));
  const dev = bothSides((side) =>
    viewOf(vectorizers[side], firstOf(training.dev[side], MOST_DEV_PAIRS), context),
  );
  const problem = options.masks === undefined ? views : { ...views, masks };
  const { solver, projection } = bestTrial(
    trials,
    { dimensions: options.dimensions, problem, dev },
    registry,
    context,
  );

  const chosen = MASK_NAMES.flatMap((name) => {
    const [plan, mask] = [plans[name], masks[name]];
    if (plan === undefined || mask === undefined) return [];
    return [
      {
        name,
        measure: choiceOf(plan.measure),
        selector: choiceOf(plan.selector),
        entries: mask.indices.length,
      },
    ];
  });
  const recipe = { weighting: choiceOf(weighting), solver: choiceOf(solver), masks: chosen };
  return fittedSubspace(recipe, vectorizers, projection);
}

function choiceOf({ plugin, options }: Configured<AnyPlugin>): ResolvedChoice {
  return { name: plugin.name, ...options };
}

function firstOf(batch: Batch, count: number): Batch {
  if (batch.documents.length <= count) return batch;
  const { terms, ids, offsets } = batch.tokens;
  return {
    language: batch.language,
    documents: batch.documents.slice(0, count),
    tokens: { terms, ids: ids.slice(0, offsets[count]), offsets: offsets.slice(0, count + 1) },
    tokenize: (text) => batch.tokenize(text),
  };
}
