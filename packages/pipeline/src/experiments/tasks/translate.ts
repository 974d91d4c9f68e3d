import {
  bothSides,
  choiceSchema,
  IsoglossError,
  type Pair,
  type ResolvedChoice,
  SIDES,
  type Sides,
  seededRandom,
  z,
} from '@isogloss/core';
import { bleu, type Split } from '@isogloss/evaluation';
import { perplexity, splitWords } from '@isogloss/translate';
import { DEFAULT_TRANSLATOR, trainTranslator } from '../../tasks/translation/train.js';
import { type Cell, defineTask } from '../task.js';

const settingsShape = {
  method: choiceSchema.default(DEFAULT_TRANSLATOR).describe('A translator, with its options'),
  frequentWords: z
    .strictObject({
      above: z
        .int()
        .min(1)
        .describe('Keeps the pairs whose words all occur more often than this in the corpus'),
      pairs: z.int().min(1).optional().describe('Trains on only this many of the pairs that are kept'),
    })
    .optional()
    .describe('Biases all parts of the corpus to a small vocabulary'),
  samples: z
    .strictObject({ count: z.int().min(1).max(1000), pairs: z.int().min(1) })
    .optional()
    .describe('Measures this many random samples of the test pairs, each as a part, in place of the whole'),
};

type Settings = Omit<z.output<z.ZodObject<typeof settingsShape>>, 'method'> & {
  readonly method: ResolvedChoice;
};

/** Translates the test pairs' sources. Perplexity is that of their targets, under a trigram model of training's. */
export const translateTask = defineTask({
  settings: settingsShape,

  resolve: (settings, registry) => ({ ...settings, method: registry.resolve('translator', settings.method) }),

  async run(cell) {
    const { languages, registry, context } = cell;
    const { method, frequentWords, samples } = cell.settings as Settings;
    const { train, validation, test } =
      frequentWords === undefined ? cell : keepFrequent(cell, frequentWords);
    const dev = validation.length > 0 ? validation : undefined;
    const model = await trainTranslator(train, { languages, method, dev, registry, context });
    const translations = await model.translate(test.map(({ source }) => source.text));

    const targetsOf = (pairs: readonly Pair[]): string[][] =>
      pairs.map(({ target }) => splitWords(target.text, languages.target));
    const perplexityOf = perplexity(targetsOf(train));
    const random = seededRandom(context.seed);
    const parts = Array.from({ length: samples?.count ?? 1 }, () => {
      const chosen = [...random.permutation(test.length).subarray(0, samples?.pairs)];
      const scored = bleu(
        chosen.map((k) => translations[k]),
        chosen.map((k) => test[k].target.text),
      );
      return {
        bleu: scored.bleu,
        lengthRatio: scored.lengthRatio,
        perplexity: perplexityOf(targetsOf(chosen.map((k) => test[k]))),
      };
    });
    return { details: { ...model.describe(), 'test pairs': test.length }, parts };
  },

  measure: ({ parts }) =>
    parts.flatMap(({ bleu, lengthRatio, perplexity }, k) => {
      const part = parts.length > 1 ? `sample ${k + 1}` : undefined;
      return [
        { metric: 'BLEU', part, value: bleu },
        { metric: 'length ratio', part, value: lengthRatio },
        { metric: 'perplexity', part, value: perplexity },
      ];
    }),

  merits: new Map([
    ['length ratio', (ratio) => -Math.abs(ratio - 1)],
    ['perplexity', (value) => -value],
  ]),
});

function keepFrequent(cell: Cell, { above, pairs }: NonNullable<Settings['frequentWords']>): Split<Pair> {
  const wordsOf = (pair: Pair): Sides<string[]> =>
    bothSides((side) => splitWords(pair[side].text, cell.languages[side]));
  const words = new Map(
    [...cell.train, ...cell.validation, ...cell.test].map((pair) => [pair, wordsOf(pair)]),
  );
  const counts = bothSides((side) => {
    const seen = new Map<string, number>();
    for (const own of words.values()) for (const word of own[side]) seen.set(word, (seen.get(word) ?? 0) + 1);
    return seen;
  });
  const isFrequent = (pair: Pair): boolean =>
    SIDES.every((side) => words.get(pair)?.[side].every((word) => (counts[side].get(word) ?? 0) > above));
  const [train, validation, test] = [cell.train, cell.validation, cell.test].map((part) =>
    part.filter(isFrequent),
  );
  if (train.length < (pairs ?? 1) || test.length === 0) {
    throw new IsoglossError(
      'input',
      `Only ${train.length} training pairs and ${test.length} test pairs have no word that occurs ${above} times or fewer.`,
      {
        remedy: 'Lower "above" or "pairs" under "frequentWords", or give more data.',
      },
    );
  }
  return { train: train.slice(0, pairs), validation, test };
}
