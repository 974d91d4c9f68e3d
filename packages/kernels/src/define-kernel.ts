import {
  defaultContext,
  definePlugin,
  type FittedKernel,
  type OptionsOf,
  type Plugin,
  parseState,
  stateSchema,
  viewSchema,
  z,
} from '@isogloss/core';
import { incompleteCholesky } from './incomplete-cholesky.js';
import { allItems, selectItems } from './items.js';
import type { KernelFamily } from './kernel-function.js';
import { centred, normalized, squaredMean } from './transforms.js';

const transformOptions = {
  centre: z.boolean().default(false).describe("Subtract the training items' mean in feature space"),
  normalize: z
    .boolean()
    .default(false)
    .describe('Scale items to unit length in feature space, after centring'),
};

const savedSchema = z.object({
  learnt: stateSchema,
  mean: z.object({ sample: viewSchema, squared: z.number() }).optional(),
});

export interface KernelDefinition<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly description?: string;
  /** Its own options. `centre` and `normalize` are added. */
  readonly options?: Shape;
  family(options: z.output<z.ZodObject<Shape>>): KernelFamily;
}

/** A kernel from its formula alone: centring, normalising, factoring and storage come with it. */
export function defineKernel<Shape extends z.ZodRawShape = Record<never, never>>(
  definition: KernelDefinition<Shape>,
): Plugin<'kernel', OptionsOf<typeof transformOptions & Shape>> {
  const { name, description } = definition;
  return definePlugin('kernel', {
    name,
    description,
    options: { ...transformOptions, ...definition.options } as typeof transformOptions & Shape,
    create(checked) {
      const options = checked as z.output<z.ZodObject<typeof transformOptions>> &
        z.output<z.ZodObject<Shape>>;
      const family = definition.family(options);
      return {
        fit(view, context = defaultContext) {
          const learnt = family.learn?.(view, context) ?? {};
          if (!options.centre) return assemble(family, { learnt }, options.normalize);
          const plain = family.open(learnt);
          const sample = selectItems(view, allItems(view), plain.reads);
          const mean = { sample, squared: squaredMean(plain, sample, context) };
          return assemble(family, { learnt, mean }, options.normalize);
        },
        restore: (state) => assemble(family, parseState(savedSchema, state), options.normalize),
      };
    },
  });
}

function assemble(
  family: KernelFamily,
  saved: z.output<typeof savedSchema>,
  normalize: boolean,
): FittedKernel {
  const plain = family.open(saved.learnt);
  const shifted = saved.mean === undefined ? plain : centred(plain, saved.mean.sample, saved.mean.squared);
  const kernel = normalize ? normalized(shifted) : shifted;
  return {
    gram: (a, b, context = defaultContext) => kernel.gram(a, b, context),
    diagonal: (view, context = defaultContext) => kernel.diagonal(view, context),
    factor: (view, options, context = defaultContext) => incompleteCholesky(kernel, view, options, context),
    save: () => saved,
  };
}
