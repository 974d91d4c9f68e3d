import { choiceSchema, z } from '@isogloss/core';
import { TASKS } from './tasks/index.js';

export const EXPERIMENT_VERSION = 1;

const text = z.string().min(1);
const scalar = z.union([z.string(), z.number()], { error: 'Give a name or a number' });
const paths = z.union([text, z.array(text).min(1)], { error: 'Give a path or a list of paths' });
const fileName = z
  .string()
  .regex(/^[\w-]{1,80}$/, 'Use letters, digits, hyphens and underscores')
  .describe('Names its files in the results folder');
const size = z
  .number()
  .min(0)
  .refine(
    (value) => value < 1 || Number.isInteger(value),
    'Give a share below 1, or a whole number of pairs',
  );
const only = z
  .record(z.string(), z.union([scalar, z.array(scalar)], { error: 'Give a value or a list of values' }))
  .default({})
  .describe('Keeps the figures with these values of method, metric, part or a parameter');

/** The keys of an entry under `methods` that every task has. */
export const entryShape = {
  label: text.optional().describe('Its name in the results. {axis} stands for the value of a grid axis'),
  grid: z
    .record(
      z.string().regex(/^[a-zA-Z]\w*$/, 'Name an axis with letters and digits'),
      z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())], {
        error: 'Give a list of values, or a map from labels to values',
      }),
    )
    .optional()
    .describe('Runs every combination. An axis sets the key of its name, or is used as $axis or $axis.key'),
};

/** Likewise, but a grid may vary them. */
export const dataShape = {
  trainingPairs: z.int().min(1).optional().describe('Trains on only this many of the training pairs'),
  dictionary: z
    .boolean()
    .optional()
    .describe('true: left out where there is no dictionary. false: never sees the dictionary'),
};

const tableSchema = z.strictObject({
  name: fileName,
  title: text.optional(),
  columns: z
    .array(text)
    .min(1)
    .default(['metric'])
    .describe('Any of method, metric, part and the parameters'),
  only,
  spread: z.enum(['none', 'deviation', 'interval']).default('none').describe('What to show beside each mean'),
  digits: z.int().min(0).max(10).default(3).describe('Decimal places'),
  percent: z.boolean().default(false).describe('Multiplies the figures by 100'),
});

const plotSchema = z.strictObject({
  name: fileName,
  title: text.optional(),
  x: text.describe('A parameter, method, part, or the name of a metric'),
  xLabel: text.optional(),
  only,
  kind: z.enum(['line', 'bar', 'dot']).default('line'),
  scale: z.enum(['linear', 'log']).default('linear').describe('Of the x axis'),
  spread: z.enum(['none', 'deviation', 'interval']).default('interval').describe('What the error bars show'),
});

const splitSchema = z
  .strictObject({
    folds: z.int().min(3).max(100).optional().describe('Cross-validation: one part tests, one validates'),
    test: size.optional().describe('A single split: the share, or number, of pairs to test on'),
    validation: size.optional().describe('The share, or number, of pairs to choose settings on'),
  })
  .refine(
    ({ folds, test, validation }) =>
      folds === undefined ? Boolean(test) : (test ?? validation) === undefined,
    'Give either "folds", or a "test" above 0 with an optional "validation"',
  );

export const experimentSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(EXPERIMENT_VERSION).default(1).describe('The version of this format'),
  title: text.default('Experiment'),
  description: z.string().optional(),
  task: z.enum([...TASKS.keys()]).default('retrieve'),
  data: paths.optional().describe('Files of pairs, which are pooled. Paths start from this file'),
  dev: paths.optional().describe('Fixed validation pairs. Needs "test"'),
  test: paths.optional().describe('Fixed test pairs, in place of "split"'),
  dictionary: paths.optional().describe('A bilingual dictionary or several, for the methods that use one'),
  languages: z.array(text).length(2).optional().describe('The source and the target language'),
  plugins: z.array(text).default([]).describe('Modules that export plugins'),
  split: splitSchema.default({ folds: 5 }),
  seeds: z
    .array(z.int32())
    .min(1)
    .refine((seeds) => new Set(seeds).size === seeds.length, 'Give each seed once')
    .default([0])
    .describe('Everything is repeated for each, on a new shuffle'),
  metrics: z
    .array(choiceSchema)
    .min(1)
    .default(['accuracy', 'mrr', { name: 'recall', k: 10 }])
    .describe('Metrics of rank'),
  baseline: text.optional().describe('The label that the others are tested against; by default the first'),
  methods: z
    .array(
      z.preprocess(
        (entry) => (typeof entry === 'string' ? { method: entry } : entry),
        z.looseObject(entryShape),
      ),
    )
    .min(1),
  tables: z.array(tableSchema).optional().describe('By default, one for each part'),
  plots: z.array(plotSchema).optional().describe('By default, the first metric'),
});

export type CheckedExperiment = z.output<typeof experimentSchema>;
export type MethodEntry = CheckedExperiment['methods'][number];
export type TableLayout = z.output<typeof tableSchema>;
export type PlotLayout = z.output<typeof plotSchema>;

/** What an experiment file holds. */
export type Experiment = Omit<z.input<typeof experimentSchema>, 'methods'> & {
  readonly methods: readonly (string | MethodEntry)[];
};

/** For editors. The values in a method's entry are left open, because any of them may be a `$axis`. */
export function experimentJsonSchema(): Record<string, unknown> {
  const shapes: z.ZodRawShape[] = [...[...TASKS.values()].map((task) => task.settings).reverse(), dataShape];
  const settings = shapes.flatMap(Object.entries<z.core.$ZodType>).map(([key, schema]) => {
    const description = z.globalRegistry.get(schema)?.description ?? key;
    return [key, z.unknown().optional().describe(description)] as const;
  });
  const entry = z.union([text, z.strictObject({ ...Object.fromEntries(settings), ...entryShape })]);
  const schema = experimentSchema.extend({ methods: z.array(entry).min(1) });
  return z.toJSONSchema(schema.meta({ title: 'Isogloss experiment' }), { io: 'input', target: 'draft-7' });
}
