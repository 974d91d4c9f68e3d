import { choiceSchema, type Pair, z } from '@isogloss/core';
import { mean } from '@isogloss/evaluation';
import { labelOf } from '../../tasks/classification/labelled-pairs.js';
import { trainClassifier } from '../../tasks/classification/train.js';
import { defineTask } from '../task.js';

const REST = '(other)';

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
      'classify: keeps this many of the commonest classes outside the test pairs, and merges the rest',
    ),
};

/** Labels the test pairs: the accuracy, and the average precision of each class. */
export const classifyTask = defineTask({
  settings,
  resolve: (given, registry) => ({ ...given, method: registry.resolve('classifier', given.method) }),
  async run({ settings: given, train, validation, test, languages, registry, context }) {
    const { method, side, labels, classes } = z.object(settings).parse(given);
    const kept = new Set(bySize([...train, ...validation]).slice(0, classes));
    const relabelled = (pairs: readonly Pair[], count = pairs.length): Pair[] =>
      pairs.map((pair, at) => {
        const label = at < count ? labelOf(pair) : undefined;
        return { ...pair, label: label === undefined || kept.has(label) ? label : REST };
      });
    const options = { languages, method, dev: relabelled(validation), registry, context };
    const classifier = await trainClassifier(relabelled(train, labels), options);
    const { accuracy, classes: all } = (await classifier.evaluate(relabelled(test)))[side];
    return { details: classifier.describe(), accuracy, classes: all.filter(({ label }) => kept.has(label)) };
  },
  measure: ({ accuracy, classes }) => [
    { metric: 'accuracy', part: 'all', value: accuracy },
    ...classes.map(({ label, averagePrecision: value }) => ({
      metric: 'average precision',
      part: label,
      value,
    })),
    { metric: 'mean average precision', part: 'all', value: mean(classes.map((of) => of.averagePrecision)) },
  ],
});

/** The labels, the commonest first. */
function bySize(pairs: readonly Pair[]): string[] {
  const sizes = new Map<string, number>();
  for (const label of pairs.flatMap((pair) => labelOf(pair) ?? []).sort())
    sizes.set(label, (sizes.get(label) ?? 0) + 1);
  return [...sizes].sort(([, a], [, b]) => b - a).map(([label]) => label);
}
