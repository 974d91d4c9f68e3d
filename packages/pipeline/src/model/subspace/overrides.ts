import { type Choice, IsoglossError, parseOptions, type ResolvedChoice } from '@isogloss/core';
import { lexicon } from '@isogloss/signals';
import { checkKeys, type Keys } from '../../inputs/option-keys.js';
import { DEFAULT_MASKS, type MaskChoice, type MaskChoices, type SubspaceOptions } from './options.js';
import { subspaceSignal } from './signal.js';

export interface Overrides {
  readonly measure?: Choice;
  readonly select?: Choice;
  readonly solver?: Choice;
  readonly dimensions?: 'auto' | number;
  /** Values to try on the dev pairs for options of the solver: `{ lambda: [0.3, 0.9] }`. */
  readonly tune?: Record<string, number[]>;
}

const KEYS: Keys<Overrides> = { measure: true, select: true, solver: true, dimensions: true, tune: true };

/**
 * The method with these parts in each of its `subspace` signals. A measure or a selector goes to every
 * mask, and a signal without masks first gets those of `sparse-cca`. A dictionary is bilingual, so the
 * measure `dictionary` goes to the xy mask alone, and other measures and selectors leave such a mask be.
 * In a method with no `subspace`, such as the default, a measure goes to the `lexicon` signal.
 */
export function withOverrides<M extends { readonly signals: readonly Choice[] }>(
  method: M,
  overrides: Overrides,
): M {
  checkKeys('withOverrides', overrides, KEYS);
  const given = (['measure', 'select', 'solver', 'dimensions', 'tune'] as const).find(
    (key) => overrides[key] !== undefined,
  );
  if (given === undefined) return method;
  const isSubspace = (signal: Choice): boolean => nameOf(signal) === subspaceSignal.name;
  const isLexicon = (signal: Choice): boolean => nameOf(signal) === lexicon.name;
  const isMeasureAlone = Object.entries(overrides).every(
    ([key, value]) => key === 'measure' || value === undefined,
  );
  if (isMeasureAlone && method.signals.some(isLexicon) && !method.signals.some(isSubspace)) {
    const measured = (signal: Choice): Choice => ({
      ...(typeof signal === 'string' ? { name: signal } : signal),
      measure: overrides.measure,
    });
    return {
      ...method,
      signals: method.signals.map((signal) => (isLexicon(signal) ? measured(signal) : signal)),
    };
  }
  if (!method.signals.some(isSubspace))
    throw new IsoglossError('usage', `--${given} changes a "subspace" signal, and this method has none.`, {
      remedy: 'Add --method sparse-cca, or --method cca.',
    });
  return {
    ...method,
    signals: method.signals.map((signal) => (isSubspace(signal) ? override(signal, overrides) : signal)),
  };
}

function override(signal: Choice, { measure, select, solver, dimensions, tune }: Overrides): ResolvedChoice {
  const { name, ...given } = typeof signal === 'string' ? { name: signal } : signal;
  const options = parseOptions(subspaceSignal.options, given, `signal "${name}"`) as SubspaceOptions;
  const isMasked = measure !== undefined || select !== undefined;
  return {
    ...options,
    name,
    solver: solver ?? options.solver,
    dimensions: dimensions ?? options.dimensions,
    ...(tune && { tune }),
    ...(isMasked && { masks: overrideMasks(options.masks ?? DEFAULT_MASKS, { measure, select }) }),
  };
}

function overrideMasks({ xy, xx, yy, augment }: MaskChoices, { measure, select }: Overrides): MaskChoices {
  const isDictionary = (choice?: Choice): boolean => choice !== undefined && nameOf(choice) === 'dictionary';
  const change = (mask: MaskChoice, newMeasure?: Choice): MaskChoice => ({
    measure: newMeasure ?? mask.measure,
    selector: select ?? mask.selector,
  });
  const monolingual = isDictionary(measure) ? undefined : measure;
  const keepsDictionary = isDictionary(xy?.measure) && !isDictionary(measure);
  return {
    ...(xy && { xy: keepsDictionary ? xy : change(xy, measure) }),
    ...(xx && { xx: change(xx, monolingual) }),
    ...(yy && { yy: change(yy, monolingual) }),
    augment: augment ?? false,
  };
}

function nameOf(choice: Choice): string {
  return typeof choice === 'string' ? choice : choice.name;
}
