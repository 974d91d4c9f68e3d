import { type Batch, bothSides, type Pair, type Sides } from '../documents.js';
import { seededRandom } from '../random.js';

const TOPICS = 6;
const WORDS_PER_TOPIC = 10;

/**
 * Made-up pairs in two made-up languages, labelled by topic. Word `en7` translates as `fr7`, and each
 * pair shares one number, as real pairs share names and figures.
 */
export function samplePairs(count: number, seed = 0): Pair[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, index) => {
    const topic = index % TOPICS;
    const words = Array.from({ length: 8 + random.integer(8) }, () =>
      random.uniform() < 0.7
        ? topic * WORDS_PER_TOPIC + random.integer(WORDS_PER_TOPIC)
        : random.integer(TOPICS * WORDS_PER_TOPIC),
    );
    const [id, shared] = [`${seed}-${index}`, 1000 + random.integer(9000)];
    const inLanguage = (prefix: string) => ({
      id,
      text: [...words.map((word) => prefix + word), shared].join(' '),
    });
    return { id, source: inLanguage('en'), target: inLanguage('fr'), label: `topic${topic}` };
  });
}

/** Texts as a batch, split at white space. */
export function sampleBatch(texts: readonly string[], language = 'en'): Batch {
  const tokenize = (text: string): string[] => text.toLowerCase().match(/\S+/g) ?? [];
  const words = texts.map(tokenize);
  const terms = [...new Set(words.flat())];
  const termIds = new Map(terms.map((term, id) => [term, id]));
  const offsets = new Int32Array(texts.length + 1);
  for (const [index, { length }] of words.entries()) offsets[index + 1] = offsets[index] + length;
  return {
    language,
    documents: texts.map((text, index) => ({ id: String(index + 1), text })),
    tokens: { terms, ids: Int32Array.from(words.flat(), (word) => termIds.get(word) ?? 0), offsets },
    tokenize,
  };
}

export function sampleBatches(count: number, seed = 0): Sides<Batch> {
  const pairs = samplePairs(count, seed);
  return bothSides((side) =>
    sampleBatch(
      pairs.map((pair) => pair[side].text),
      side === 'source' ? 'en' : 'fr',
    ),
  );
}
