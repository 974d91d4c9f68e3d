import type { Result } from '../align/alignment.js';
import { type AlignOptions, alignSchema } from '../align/options.js';
import { alignBy } from '../align/run.js';
import type { DocumentInput, Many } from '../inputs/documents.js';
import { checkKeys, type Keys, keysOf } from '../inputs/option-keys.js';
import type { EncoderOptions, RunOptions } from '../inputs/run-options.js';
import { Scorer } from '../model/scorer.js';
import { METHOD_KEYS, type MethodOptions, type Plan, settingOf } from '../model/training/train.js';
import { type Model, modelOf, scorerOf } from './model.js';

/** A model, or the languages of a job that is to train itself. */
export type ModelChoice =
  | ({ readonly model: Model } & RunOptions & EncoderOptions)
  | (MethodOptions & { readonly model?: undefined });

export type AlignJobOptions = ModelChoice &
  AlignOptions & {
    /** Pairs documents only within their `group`, with one model for all. */
    readonly grouped?: boolean;
  };

export const ALIGN_KEYS: Keys<ModelChoice & AlignOptions> = {
  model: true,
  ...keysOf(alignSchema),
  ...METHOD_KEYS,
};

export interface AlignResult extends Result {
  /** The model that was given, or one trained on the likely pairs. Undefined where there are none. */
  model(): Promise<Model | undefined>;
}

/**
 * Pairs up two collections one to one, each pair with the probability that it is right. Boilerplate plays no
 * part, and near-duplicates do not split a probability. The results hold the documents as they were given.
 *
 * @example
 * const { matches } = await align(english, french, { languages: { source: 'en', target: 'fr' } });
 * for (const { source, target, score } of matches) console.log(source.id, target.id, score);
 */
export async function align(
  sources: Many<DocumentInput>,
  targets: Many<DocumentInput>,
  options: AlignJobOptions,
): Promise<AlignResult> {
  checkKeys('align', options, { ...ALIGN_KEYS, grouped: true });
  const { scorer, ...result } = await alignBy(
    learnerOf(options),
    { source: sources, target: targets },
    options,
  );
  let { model } = options;
  return {
    ...result,
    async model() {
      const learnt = model === undefined ? scorer() : undefined;
      model ??= learnt && modelOf(learnt);
      return model;
    },
  };
}

/** A model runs with the context that it was trained or loaded with, unless another is given. */
export function learnerOf(choice: ModelChoice): Scorer | Plan {
  if (choice.model === undefined) return { ...settingOf(choice), dictionary: choice.dictionary };
  const [own, { encoder }] = [scorerOf(choice.model), choice];
  const scorer = encoder === undefined ? own : new Scorer(own.data, { ...own.setting, encoder });
  return choice.context === undefined ? scorer : scorer.withContext(choice.context);
}
