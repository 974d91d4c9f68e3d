import {
  bothSides,
  type Context,
  defaultContext,
  ensureMemory,
  type PhraseTable,
  parseOptions,
  type Side,
  type Sides,
  type Tokens,
  type WordLinks,
  z,
} from '@isogloss/core';
import { lexicalWeights } from './lexical-weights.js';
import { packLinks } from './links.js';
import { conditionals, discountOf, moveRates } from './phrase-scores.js';
import { collectSightings, rankPhrases, type Sightings, type Spans } from './sightings.js';
import type { WordLink } from './symmetrize.js';

const optionsSchema = z.strictObject({
  maxLength: z.int().min(1).max(10).default(6).describe('The most words on a side of a phrase pair'),
  smoothing: z
    .enum(['kneser-ney', 'none'])
    .default('kneser-ney')
    .describe('With none, probabilities are relative frequencies'),
});

export type PhraseTableOptions = z.input<typeof optionsSchema>;

/** At the peak. About three in four source spans have a translation. */
const BYTES_PER_SPAN = 400;
const SMALLEST_FLOAT = 2 ** -126;

/** Extracts and scores all the phrase pairs that agree with the word links. */
export function buildPhraseTable(
  pairs: Sides<Tokens>,
  links: WordLinks,
  options: PhraseTableOptions = {},
  context: Context = defaultContext,
): PhraseTable {
  const { maxLength, smoothing } = parseOptions(optionsSchema, options, 'phrase table');
  ensureMemory(
    BYTES_PER_SPAN * maxLength * pairs.source.ids.length,
    'The phrase table',
    'Use fewer pairs.',
    context,
  );
  context.progress('Phrase table', 0, 1);
  const sightings = collectSightings(pairs, links, maxLength);
  const ranks = bothSides((side) => rankPhrases(pairs[side].ids, sightings.spans[side]));
  const lexical = bothSides((side) =>
    spanProducts(lexicalWeights(pairs, links, side), sightings.spans[side]),
  );
  const { examples, entryOf } = groupSightings(ranks, (k) => lexical.source[k] * lexical.target[k]);

  const tally = (value: (sighting: number) => number): Int32Array => {
    const sums = new Int32Array(examples.length);
    for (let k = 0; k < entryOf.length; k++) sums[entryOf[k]] += value(k);
    return sums;
  };
  const counts = tally(() => 1);
  const phrases = bothSides((side) => examples.map((k) => ranks[side][k]));
  const weights = bothSides((side) =>
    new Float32Array(examples.length).map((_, entry) => lexical[side][examples[entry]]),
  );
  const discount = smoothing === 'none' ? 0 : discountOf(counts);
  context.progress('Phrase table', 1, 1);
  return {
    ...bothSides((side) => copySpans(pairs[side], sightings.spans[side], examples)),
    links: packLinks(innerLinks(pairs, links, sightings, examples)),
    counts,
    targetGivenSource: conditionals(counts, phrases.source, phrases.target, discount),
    sourceGivenTarget: conditionals(counts, phrases.target, phrases.source, discount),
    lexicalTargetGivenSource: weights.target,
    lexicalSourceGivenTarget: weights.source,
    movesEarlier: moveRates(
      tally((k) => sightings.movesEarlier[k]),
      counts,
      phrases.source,
    ),
    movesLater: moveRates(
      tally((k) => sightings.movesLater[k]),
      counts,
      phrases.source,
    ),
  };
}

/** Sightings of the same two phrases make one entry. The best of them is its example, and lends it its links. */
function groupSightings(
  { source, target }: Sides<Int32Array>,
  quality: (sighting: number) => number,
): { examples: Int32Array; entryOf: Int32Array } {
  const compare = (a: number, b: number): number => source[a] - source[b] || target[a] - target[b];
  const order = Array.from(source.keys()).sort((a, b) => compare(a, b) || quality(b) - quality(a));
  const examples: number[] = [];
  const entryOf = new Int32Array(order.length);
  order.forEach((sighting, k) => {
    if (k === 0 || compare(order[k - 1], sighting) !== 0) examples.push(sighting);
    entryOf[sighting] = examples.length - 1;
  });
  return { examples: new Int32Array(examples), entryOf };
}

function spanProducts(weights: Float32Array, { starts, ends }: Spans): Float32Array {
  return new Float32Array(starts.length).map((_, span) => {
    let product = 1;
    for (let position = starts[span]; position < ends[span]; position++) product *= weights[position];
    return Math.max(product, SMALLEST_FLOAT);
  });
}

function copySpans(tokens: Tokens, { starts, ends }: Spans, chosen: Int32Array): Tokens {
  const offsets = new Int32Array(chosen.length + 1);
  chosen.forEach((span, k) => {
    offsets[k + 1] = offsets[k] + ends[span] - starts[span];
  });
  const ids = new Int32Array(offsets[chosen.length]);
  let next = 0;
  for (const span of chosen) for (let at = starts[span]; at < ends[span]; at++) ids[next++] = tokens.ids[at];
  return { terms: tokens.terms, ids, offsets };
}

function* innerLinks(
  pairs: Sides<Tokens>,
  links: WordLinks,
  sightings: Sightings,
  chosen: Int32Array,
): Generator<WordLink[]> {
  const { starts, ends } = sightings.spans.source;
  for (const k of chosen) {
    const pair = sightings.pairs[k];
    const startOf = (side: Side): number => sightings.spans[side].starts[k] - pairs[side].offsets[pair];
    const [source, target] = [startOf('source'), startOf('target')];
    const inside: WordLink[] = [];
    for (let link = links.offsets[pair]; link < links.offsets[pair + 1]; link++) {
      const i = links.source[link] - source;
      if (i >= 0 && i < ends[k] - starts[k]) inside.push([i, links.target[link] - target]);
    }
    yield inside;
  }
}
