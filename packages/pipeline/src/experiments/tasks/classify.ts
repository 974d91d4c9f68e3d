import { choiceSchema, type Pair, z } from '@isogloss/core';
import { mean } from '@isogloss/evaluation';
import type { ClassifierEvaluation } from '../../classification/evaluate.js';
import { labelOf } from '../../classification/labelled-pairs.js';
import { trainClassifier } from '../../classification/train.js';
import { type Cell, defineTask } from '../task.js';

const settings = {
  method: choiceSchema.default('semantic').describe('The classifier, with its options'),
  side: z
    .enum(['source', 'target', 'both'])
    .default('both')
    .describe('classify: what it sees of a test pair'),
  labels: z.int().min(2).optional().describe('classify: how many training pairs keep their label'),
  classes: z
    .int()
    .min(1)
    .optional()
    .describe(
      'classify: trains on each of this many commonest classes against the rest, in place of all at once',
    ),
};

type Output = {
  readonly accuracy?: number;
  readonly classes: { readonly label: string; readonly averagePrecision: number }[];
};

/** Labels the test pairs: the accuracy, and the average precision of each class. */
export const classifyTask = defineTask({
  settings,
  resolve: (given, registry) => ({ ...given, method: registry.resolve('classifier', given.method) }),
  async run(cell): Promise<Output> {
    const { classes } = z.object(settings).parse(cell.settings);
    if (classes === undefined) {
      const { accuracy, classes: all } = await trainAndTest(cell, (label) => label);
      return { accuracy, classes: [...all] };
    }
    const results: Output['classes'] = [];
    for (const label of commonest([...cell.train, ...cell.validation, ...cell.test], classes)) {
      const evaluation = await trainAndTest(cell, (actual) => (actual === label ? 'in' : 'out'));
      const inside = evaluation.classes.find((found) => found.label === 'in');
      if (inside !== undefined) results.push({ label, averagePrecision: inside.averagePrecision });
    }
    return { classes: results };
  },
  measure: ({ accuracy, classes }) => [
    ...(accuracy === undefined ? [] : [{ metric: 'accuracy', part: 'all', value: accuracy }]),
    ...classes.map(({ label, averagePrecision: value }) => ({
      metric: 'average precision',
      part: label,
      value,
    })),
    {
      metric: 'average precision',
      part: 'mean of the classes',
      value: mean(classes.map((of) => of.averagePrecision)),
    },
  ],
});

async function trainAndTest(cell: Cell, rename: (label: string) => string): Promise<ClassifierEvaluation> {
  const { languages, registry, context } = cell;
  const { method, side, labels = Infinity } = z.object(settings).parse(cell.settings);
  const relabelled = (pairs: readonly Pair[], kept = Infinity): Pair[] =>
    pairs.map((pair, at) => {
      const label = labelOf(pair);
      return { ...pair, label: label === undefined || at >= kept ? undefined : rename(label) };
    });
  const dev = relabelled(cell.validation);
  const classifier = await trainClassifier(relabelled(cell.train, labels), {
    languages,
    method,
    dev,
    registry,
    context,
  });
  return (await classifier.evaluate(relabelled(cell.test)))[side];
}

function commonest(pairs: readonly Pair[], count: number): string[] {
  const sizes = new Map<string, number>();
  for (const label of pairs.flatMap((pair) => labelOf(pair) ?? []).sort())
    sizes.set(label, (sizes.get(label) ?? 0) + 1);
  return [...sizes]
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([label]) => label);
}
