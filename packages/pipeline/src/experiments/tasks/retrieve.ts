import {
  choiceSchema,
  IsoglossError,
  type Registry,
  type ResolvedChoice,
  type State,
  z,
} from '@isogloss/core';
import { train as trainModel } from '../../api/train.js';
import { findMethod } from '../../model/methods/index.js';
import { type Method, methodSchema, type ResolvedMethod, resolveMethod } from '../../model/methods/method.js';
import { subspaceSignal, withOverrides } from '../../model/subspace/index.js';
import { MASK_NAMES, type SubspaceOptions, subspaceShape } from '../../model/subspace/options.js';
import { defineTask } from '../task.js';
import { measureRanks, type RankedOutput } from './ranks.js';

/** Finds each test document's mate among the test documents of the other language. */
export const retrieveTask = defineTask({
  settings: {
    method: z
      .union([z.string(), methodSchema], {
        error: 'Give the name of a method, or an object with its "signals"',
      })
      .optional()
      .describe('The name of a method, or its configuration'),
    subspace: z.strictObject(subspaceShape).optional().describe('In place of "method": one subspace signal'),
    measure: choiceSchema.optional().describe('The association measure of every mask'),
    selector: choiceSchema.optional().describe('The selector of every mask'),
    solver: choiceSchema.optional().describe('The solver, with its options'),
    dimensions: subspaceShape.dimensions
      .unwrap()
      .optional()
      .describe('A number, or "auto" to choose on validation'),
    tune: subspaceShape.tune,
  },

  resolve({ method, subspace, selector, ...overrides }, registry) {
    if (method !== undefined && subspace !== undefined) {
      throw new IsoglossError('usage', 'Give "method" or "subspace", not both.');
    }
    const base = method === undefined ? { signals: [{ name: 'subspace', ...subspace }] } : findMethod(method);
    const resolved = resolveMethod(withOverrides<Method>(base, { ...overrides, select: selector }), registry);
    return { ...resolved, signals: resolved.signals.map((signal) => resolveParts(signal, registry)) };
  },

  async run({ settings, train, validation, test, ...options }): Promise<RankedOutput> {
    const dev = validation.length > 0 ? validation : undefined;
    const model = await trainModel(train, { ...options, method: settings as ResolvedMethod, dev });
    const { method: _method, languages: _languages, ...details } = model.describe();
    return { details, ranks: await model.ranks(test) };
  },

  measure: measureRanks,
});

/** A subspace signal looks its parts up only when it is fitted, which is late to learn of a misspelt name. */
function resolveParts(signal: ResolvedChoice, registry: Registry): State {
  if (signal.name !== subspaceSignal.name) return signal;
  const { weighting, solver, masks } = signal as ResolvedChoice & SubspaceOptions;
  const resolvedMasks = MASK_NAMES.flatMap((name) => {
    const mask = masks?.[name];
    if (mask === undefined) return [];
    const measure = registry.resolve('measure', mask.measure);
    return [[name, { measure, selector: registry.resolve('selector', mask.selector) }]];
  });
  return {
    ...signal,
    weighting: registry.resolve('weighting', weighting),
    solver: registry.resolve('solver', solver),
    masks: masks && { ...masks, ...Object.fromEntries(resolvedMasks) },
  };
}
