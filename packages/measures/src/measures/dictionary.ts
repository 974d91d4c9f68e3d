import {
  type Dictionary,
  definePlugin,
  IsoglossError,
  type MeasureInput,
  type ScoreRow,
  type WordData,
  z,
} from '@isogloss/core';
import { columnSums } from '../scores/products.js';

/** P(f|e) and P(e|f). */
type Conditionals = readonly [forward: number, backward: number];

/** For each row e, its columns f. */
type Table = Map<number, Conditionals>[];

/** §3.1.4: ½(P(e|f)·P(f) + P(f|e)·P(e)), with P(e) and P(f) from the training counts. */
export const dictionary = definePlugin('measure', {
  name: 'dictionary',
  description: 'The joint probability of a pair of words in a bilingual dictionary',
  module: import.meta.url,
  options: {
    threshold: z
      .number()
      .min(0)
      .max(1)
      .default(0.01)
      .describe('Translation probabilities below this count as 0. A plain word list keeps every entry'),
  },
  create: ({ threshold }) => ({
    open(input: MeasureInput): (row: number) => ScoreRow {
      const table = tableOf(input, threshold);
      const [pe, pf] = [unigrams(input.rows), unigrams(input.columns)];
      return (e) => {
        const entries = [...table[e]].sort(([a], [b]) => a - b);
        return {
          indices: Int32Array.from(entries, ([f]) => f),
          scores: Float64Array.from(
            entries,
            ([f, [forward, backward]]) => (backward * pf[f] + forward * pe[e]) / 2,
          ),
        };
      };
    },
  }),
});

function unigrams({ counts }: WordData): Float64Array {
  const sums = columnSums(counts);
  const total = sums.reduce((sum, count) => sum + count, 0);
  return sums.map((count) => count / (total || 1));
}

function requireDictionary({ dictionary: entries, monolingual }: MeasureInput): Dictionary {
  if (monolingual) {
    throw new IsoglossError('usage', 'The measure "dictionary" cannot score words of one language.', {
      remedy: 'Give the monolingual covariances another measure, such as "mi".',
    });
  }
  if (entries === undefined) {
    throw new IsoglossError('usage', 'The measure "dictionary" needs a dictionary.', {
      remedy: 'Give one with --dictionary, or choose another measure.',
    });
  }
  return entries;
}

function tableOf(input: MeasureInput, threshold: number): Table {
  const { source, target, targetGivenSource, sourceGivenTarget } = requireDictionary(input);
  const isWordList = targetGivenSource === undefined && sourceGivenTarget === undefined;
  const [rowOf, columnOf] = [input.rows, input.columns].map(
    ({ terms }) => new Map(terms.map((term, id) => [term, id])),
  );
  // The probabilities are single precision, where 0.01 is a little less than 0.01.
  const passed = (probability = 0): number => (probability >= Math.fround(threshold) ? probability : 0);
  const table: Table = input.rows.terms.map(() => new Map());
  for (let entry = 0; entry < source.length; entry++) {
    const [e, f] = [rowOf.get(source[entry]), columnOf.get(target[entry])];
    if (e === undefined || f === undefined) continue;
    // Entries that differ only in case have become one, which keeps the higher probabilities.
    const [earlierForward, earlierBackward] = table[e].get(f) ?? [0, 0];
    const forward = Math.max(earlierForward, passed(targetGivenSource?.[entry]));
    const backward = Math.max(earlierBackward, passed(sourceGivenTarget?.[entry]));
    if (isWordList || forward + backward > 0) table[e].set(f, [forward, backward]);
  }
  return isWordList ? evenly(table, input.columns.terms.length) : table;
}

/** Makes a word's translations within the vocabulary equally likely. */
function evenly(table: Table, columns: number): Table {
  const sources = new Int32Array(columns);
  for (const row of table) for (const f of row.keys()) sources[f]++;
  return table.map((row) => new Map(Array.from(row.keys(), (f) => [f, [1 / row.size, 1 / sources[f]]])));
}
