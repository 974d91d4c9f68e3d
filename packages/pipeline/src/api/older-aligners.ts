import type { Alignment, Duplicate } from '../align/alignment.js';
import { type AlignOptions, alignSchema } from '../align/options.js';
import type { DocumentInput, Many } from '../inputs/documents.js';
import { checkKeys, keysOf } from '../inputs/option-keys.js';
import { METHOD_KEYS, type MethodOptions } from '../model/training/train.js';
import { ALIGN_KEYS, type ModelChoice } from './align.js';
import type { Model } from './model.js';
import { align } from './node.js';

export type SiteOptions = ModelChoice & AlignOptions;

export interface UnpairedOptions extends MethodOptions, AlignOptions {}

export interface UnpairedAlignment extends Alignment {
  /** The model that was given, or one trained on the likely pairs. Undefined where there are none. */
  model(): Promise<Model | undefined>;
}

export interface SiteAlignment extends UnpairedAlignment {
  readonly duplicates: readonly Duplicate[];
}

/** `align`, under an older name. */
export async function alignSite(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: SiteOptions,
): Promise<SiteAlignment> {
  checkKeys('alignSite', options, ALIGN_KEYS);
  const { conclusion: _, ...alignment } = await align(source, target, options);
  return alignment;
}

/** `align` with no model, under an older name. */
export async function alignUnpaired(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: UnpairedOptions,
): Promise<UnpairedAlignment> {
  checkKeys('alignUnpaired', options, { ...keysOf(alignSchema), ...METHOD_KEYS });
  const { matches, belowThreshold, unmatched, model } = await align(source, target, options);
  return { matches, belowThreshold, unmatched, model };
}
