import { type Batch, int32Schema, z } from '@isogloss/core';
import { stopWordsOf } from './stop-words.js';
import { type Frequencies, frequenciesOf, UNITS } from './units.js';

export const vocabularyOptions = {
  unit: z
    .enum(UNITS)
    .default('word')
    .describe('What a term is: a word, its first five letters, two neighbouring words, or a character gram'),
  stopWords: z
    .boolean()
    .default(false)
    .describe("Drop the language's stop words or, where it has no list, the commonest terms"),
  skipCommonest: z.int().min(0).default(0).describe("Drop this many of each language's commonest terms"),
  minDocuments: z.int().min(1).default(1).describe('Keep terms that are in at least this many documents'),
  maxShare: z
    .number()
    .gt(0)
    .max(1)
    .default(1)
    .describe("Drop terms in more than this share of a language's documents"),
  maxTerms: z.int().min(1).default(1_000_000).describe('Keep at most this many terms, the commonest'),
  unseen: z
    .enum(['drop', 'hash'])
    .default('drop')
    .describe('What becomes of terms that are new or too rare: dropped, or hashed into extra columns'),
  buckets: z
    .int()
    .min(1)
    .max(2 ** 24)
    .default(2 ** 20)
    .describe('How many columns hashed terms share'),
};

export type VocabularyOptions = z.output<z.ZodObject<typeof vocabularyOptions>>;

export const vocabularySchema = z
  .object({
    unit: z.enum(UNITS),
    /** Commonest first, then in code-unit order. */
    terms: z.custom<readonly string[]>(Array.isArray),
    /** How many training documents hold each term. */
    frequencies: int32Schema,
    /** Terms that were too common to keep, and so must not be hashed as if they were new. */
    stopped: z.array(z.string()),
    buckets: z.int().min(0),
    documents: z.int().min(0),
    /** In words. */
    meanLength: z.number().min(0),
  })
  .refine(({ terms, frequencies }) => terms.length === frequencies.length);

export type Vocabulary = z.output<typeof vocabularySchema>;

/** How many terms stand in for a missing list of stop words: 60, and at most one in fifty. */
const standInCount = (terms: number): number => Math.min(60, Math.floor(terms / 50));

export function learnVocabulary(batches: readonly Batch[], options: VocabularyOptions): Vocabulary {
  const { unit, minDocuments, maxTerms, unseen } = options;
  const stopped = new Set(batches.flatMap((batch) => tooCommon(batch, options)));
  const pooled = pool(batches.map(({ tokens }) => frequenciesOf(tokens, unit)));
  const documents = batches.reduce((sum, { tokens }) => sum + tokens.offsets.length - 1, 0);
  const words = batches.reduce((sum, { tokens }) => sum + tokens.ids.length, 0);
  return {
    unit,
    ...commonest(pooled, maxTerms, (term, frequency) => frequency >= minDocuments && !stopped.has(term)),
    stopped: unseen === 'hash' ? [...stopped].sort() : [],
    buckets: unseen === 'hash' ? options.buckets : 0,
    documents,
    meanLength: words / Math.max(1, documents),
  };
}

function pool(parts: readonly Frequencies[]): Frequencies {
  if (parts.length === 1) return parts[0];
  const totals = new Map<string, number>();
  for (const { terms, frequencies } of parts) {
    terms.forEach((term, id) => {
      totals.set(term, (totals.get(term) ?? 0) + frequencies[id]);
    });
  }
  return { terms: [...totals.keys()], frequencies: new Int32Array([...totals.values()]) };
}

function tooCommon(batch: Batch, { unit, stopWords, skipCommonest, maxShare }: VocabularyOptions): string[] {
  const own = frequenciesOf(batch.tokens, unit);
  const listed = stopWords && unit === 'word' ? stopWordsOf(batch) : undefined;
  const skipped = Math.max(skipCommonest, stopWords && !listed ? standInCount(own.terms.length) : 0);
  const ceiling = maxShare * (batch.tokens.offsets.length - 1);
  return [
    ...(listed ?? []),
    ...(skipped > 0 ? commonest(own, skipped, () => true).terms : []),
    ...own.terms.filter((_, id) => own.frequencies[id] > ceiling),
  ];
}

/** Ties go by spelling, so that the order of the documents does not matter. */
function commonest(
  { terms, frequencies }: Frequencies,
  limit: number,
  qualifies: (term: string, frequency: number) => boolean,
): Frequencies {
  const byFrequency = new Map<number, string[]>();
  terms.forEach((term, id) => {
    if (!qualifies(term, frequencies[id])) return;
    const tied = byFrequency.get(frequencies[id]);
    if (tied === undefined) byFrequency.set(frequencies[id], [term]);
    else tied.push(term);
  });
  const kept: string[] = [];
  const keptFrequencies: number[] = [];
  for (const [frequency, tied] of [...byFrequency].sort(([a], [b]) => b - a)) {
    if (kept.length === limit) break;
    for (const term of tied.sort().slice(0, limit - kept.length)) {
      kept.push(term);
      keptFrequencies.push(frequency);
    }
  }
  return { terms: kept, frequencies: new Int32Array(keptFrequencies) };
}
