import {
  type AnyPlugin,
  bothSides,
  type Configured,
  type Context,
  IsoglossError,
  instantiate,
  type Masks,
  type MeasureInput,
  type Registry,
  type Sides,
  type SparseMatrix,
  type Training,
  type WordData,
} from '@isogloss/core';
import { scoreWords } from '@isogloss/measures';
import { augment } from '@isogloss/selection';
import { dictionaryOfTerms } from './dictionary.js';
import type { MaskChoice, MaskChoices } from './options.js';
import { staged } from './staged.js';

interface MaskPlan {
  readonly measure: Configured<AnyPlugin<'measure'>>;
  readonly selector: Configured<AnyPlugin<'selector'>>;
}

export type MaskPlans = Partial<Record<keyof Masks, MaskPlan>> & { readonly augment: boolean };

/** Finds the plugins and checks their options, so that a mistake shows before any work is done. */
export function planMasks({ xy, xx, yy, augment = false }: MaskChoices, registry: Registry): MaskPlans {
  const plan = ({ measure, selector }: MaskChoice): MaskPlan => ({
    measure: registry.configure('measure', measure),
    selector: registry.configure('selector', selector),
  });
  return { xy: xy && plan(xy), xx: xx && plan(xx), yy: yy && plan(yy), augment };
}

/** §3.1 and §3.2: score the pairs of words, and select some, for each covariance that has a plan. */
export function buildMasks(
  plans: MaskPlans,
  words: Sides<WordData>,
  { pairs, dictionary }: Training,
  registry: Registry,
  context: Context,
): Masks {
  function select({ measure, selector }: MaskPlan, input: MeasureInput): SparseMatrix {
    const stage = {
      name: 'subspace-mask',
      plugins: [measure, selector],
      data: { input, seed: context.seed },
    };
    return staged(stage, registry, context, () =>
      instantiate(selector, registry).select(scoreWords(measure, input, context), context),
    );
  }

  function selectAcross(plan: MaskPlan): SparseMatrix {
    const terms = bothSides((side) => words[side].terms);
    const entries = dictionary && dictionaryOfTerms(dictionary, pairs, terms, context);
    const mask = select(plan, {
      rows: words.source,
      columns: words.target,
      monolingual: false,
      dictionary: entries,
    });
    if (mask.indices.length > 0) return mask;
    const [measure, selector] = [plan.measure.plugin.name, plan.selector.plugin.name];
    throw new IsoglossError(
      'input',
      `The measure "${measure}" and the selector "${selector}" kept no pair of words.`,
      {
        remedy: 'Let the selector keep more and, with --dictionary, check its languages and direction.',
      },
    );
  }

  const within = (plan: MaskPlan, data: WordData): SparseMatrix =>
    select(plan, { rows: data, columns: data, monolingual: true });
  const masks = {
    xy: plans.xy && selectAcross(plans.xy),
    xx: plans.xx && within(plans.xx, words.source),
    yy: plans.yy && within(plans.yy, words.target),
  };
  return plans.augment ? { ...masks, xy: augment(masks) } : masks;
}
