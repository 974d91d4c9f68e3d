import {
  type Choice,
  type Dictionary,
  type Document,
  IsoglossError,
  type Pair,
  type Sides,
  seededRandom,
} from '@isogloss/core';
import { crossValidationSplits, holdOutSplit, type Split } from '@isogloss/evaluation';
import { type ReadOptions, readDictionary, readPairs } from '@isogloss/formats';
import { contentHash } from '../jobs/content-hash.js';
import type { CheckedExperiment } from './schema.js';

export interface DataFiles {
  readonly data: readonly string[];
  readonly dev: readonly string[];
  readonly test: readonly string[];
  readonly dictionary?: string | readonly string[];
  /** Where the dictionary's extension does not say. */
  readonly dictionaryFormat?: Choice;
}

export interface HashedPair {
  readonly pair: Pair;
  readonly hash: string;
}

/** Each list is in the order of its hashes, so that the order of the input changes no result. */
export interface Corpus {
  readonly languages: Sides<string>;
  readonly data: readonly HashedPair[];
  readonly dev: readonly HashedPair[];
  readonly test: readonly HashedPair[];
  readonly dictionary?: { readonly entries: Dictionary; readonly hash: string };
}

export interface Fold extends Split<HashedPair> {
  readonly seed: number;
  /** From 1. */
  readonly fold: number;
}

export const NO_CORPUS: Corpus = { languages: { source: 'x', target: 'y' }, data: [], dev: [], test: [] };

export async function readCorpus(files: DataFiles, options: ReadOptions): Promise<Corpus> {
  const { languages, note } = options;
  if (files.data.length === 0) {
    throw new IsoglossError('usage', 'The experiment has no data.', {
      remedy: 'Name files of pairs with --data, or under "data" in the file.',
    });
  }
  if (languages === undefined) {
    throw new IsoglossError('usage', 'The experiment has no languages.', {
      remedy: 'Give --langs en,fr, or "languages: [en, fr]" in the file.',
    });
  }
  if (files.dev.length > 0 && files.test.length === 0) {
    throw new IsoglossError('usage', 'Fixed validation pairs need fixed test pairs.', {
      remedy: 'Give --test too, or pool them with the others under --data.',
    });
  }
  const data = await readDistinct(files.data, options);
  const dev = await readDistinct(files.dev, options);
  const test = await readDistinct(files.test, options);
  const seen = new Set([...data, ...dev].map(({ hash }) => hash));
  const leaked = test.filter(({ hash }) => seen.has(hash)).length;
  if (leaked > 0)
    note?.(`${leaked} test pairs are also training or validation pairs, which inflates the figures.`);
  if (files.dictionary === undefined) return { languages, data, dev, test };
  const entries = await readDictionary(files.dictionary, {
    ...options,
    format: files.dictionaryFormat,
    columns: undefined,
  });
  return { languages, data, dev, test, dictionary: { entries, hash: contentHash(entries) } };
}

async function readDistinct(paths: readonly string[], options: ReadOptions): Promise<HashedPair[]> {
  const content = ({ text, url, vector }: Document) => ({ text, url, vector });
  const byHash = new Map<string, Pair>();
  let count = 0;
  for (const path of paths) {
    for await (const pair of readPairs(path, options)) {
      byHash.set(contentHash([content(pair.source), content(pair.target), pair.label ?? null]), pair);
      count++;
    }
  }
  if (paths.length > 0 && count === 0)
    throw new IsoglossError('input', `There are no pairs in ${paths.join(', ')}.`);
  if (byHash.size < count) {
    options.note?.(
      `Left out ${count - byHash.size} repeated pairs, which could be both trained and tested on.`,
    );
  }
  return Array.from(byHash, ([hash, pair]) => ({ hash, pair })).sort((a, b) => (a.hash < b.hash ? -1 : 1));
}

/** Training pairs come shuffled, so that the first n are a random sample, and larger samples hold smaller. */
export function foldsOf(corpus: Corpus, { split, seeds }: CheckedExperiment): Fold[] {
  return seeds.flatMap((seed) =>
    splitsOf(corpus, split, seed).map((sets, at) => ({ ...sets, seed, fold: at + 1 })),
  );
}

function splitsOf(
  { data, dev, test }: Corpus,
  split: CheckedExperiment['split'],
  seed: number,
): Split<HashedPair>[] {
  if (test.length > 0 || data.length === 0) {
    const train = Array.from(seededRandom(seed).permutation(data.length), (index) => data[index]);
    return [{ train, validation: [...dev], test: [...test] }];
  }
  if (split.folds !== undefined) return crossValidationSplits(data, { folds: split.folds, seed });
  const [tested, validated] = [split.test ?? 0, split.validation ?? 0].map((size) =>
    size < 1 ? Math.round(size * data.length) : size,
  );
  if (tested === 0 || tested + validated >= data.length) {
    const problem = `${data.length} pairs are too few to test on ${tested}, validate on ${validated} and train on the rest.`;
    throw new IsoglossError('input', problem, { remedy: 'Give more data, or change "split".' });
  }
  return [holdOutSplit(data, { test: tested / data.length, validation: validated / data.length, seed })];
}

export function hashOfPairs(pairs: readonly HashedPair[]): string {
  return contentHash(pairs.map(({ hash }) => hash));
}
