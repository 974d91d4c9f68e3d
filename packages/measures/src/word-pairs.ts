import {
  type AnyPlugin,
  bothSides,
  type Choice,
  type Context,
  createRegistry,
  IsoglossError,
  type Sides,
  type WordData,
} from '@isogloss/core';
import { SparseBuilder } from '@isogloss/linalg';
import { measurePlugins } from './measures/index.js';
import { scoreWords } from './scores/score-words.js';

const WORD = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+/gu;

export interface WordPair extends Sides<string> {
  readonly score: number;
}

export interface WordPairOptions {
  /** A built-in measure with its options, or a plugin of your own. The default is `mi`. */
  readonly measure?: Choice | AnyPlugin<'measure'>;
  /** How many partners to list for each word of either language. The default is 1. */
  readonly partners?: number;
  /** The default takes runs of letters and digits, in lower case, and each Han character by itself. */
  readonly tokenize?: (text: string) => readonly string[];
  readonly context?: Context;
}

/**
 * The words that go together in pairs of texts, the strongest first. Words are weighted by their counts.
 *
 * @example wordPairs([{ source: 'red house', target: 'maison rouge' }, …]) // [{ source: 'red', target: 'rouge', score }, …]
 */
export function wordPairs(texts: readonly Sides<string>[], options: WordPairOptions = {}): WordPair[] {
  const { measure = 'mi', partners = 1, tokenize = wordsOf, context } = options;
  if (!Number.isInteger(partners) || partners < 1)
    throw new IsoglossError('usage', `The option "partners" is ${partners}.`, { remedy: 'Give 1 or more.' });
  const configured = isPlugin(measure)
    ? createRegistry([measure]).configure('measure', measure.name)
    : createRegistry(measurePlugins).configure('measure', measure);
  const { source: rows, target: columns } = bothSides((side) =>
    countWords(texts.map((pair) => tokenize(pair[side]))),
  );
  const { offsets, indices, values } = scoreWords(
    configured,
    { rows, columns, monolingual: false },
    context,
  ).best(partners);
  return rows.terms
    .flatMap((source, row) =>
      Array.from(indices.subarray(offsets[row], offsets[row + 1]), (column, at) => ({
        source,
        target: columns.terms[column],
        score: values[offsets[row] + at],
      })),
    )
    .sort((a, b) => b.score - a.score);
}

function isPlugin(measure: Choice | AnyPlugin<'measure'>): measure is AnyPlugin<'measure'> {
  return typeof measure === 'object' && typeof measure.create === 'function';
}

function wordsOf(text: string): string[] {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}

function countWords(documents: readonly (readonly string[])[]): WordData {
  const terms = [...new Set(documents.flat())].sort();
  const columnOf = new Map(terms.map((term, column) => [term, column]));
  const builder = new SparseBuilder(terms.length);
  for (const words of documents) {
    for (const word of words) builder.add(columnOf.get(word) ?? 0, 1);
    builder.endRow();
  }
  const counts = builder.build();
  return { terms, counts, weights: counts };
}
