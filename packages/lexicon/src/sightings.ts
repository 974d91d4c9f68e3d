import { bothSides, IsoglossError, SIDES, type Sides, type Tokens, type WordLinks } from '@isogloss/core';
import { extractPhrases } from './extract.js';
import { linksOf } from './links.js';
import { countOf, wordsOf } from './sentences.js';

/** Spans of a corpus side's `ids`. */
export interface Spans {
  readonly starts: number[];
  readonly ends: number[];
}

/** Every place where a phrase pair was seen, column by column. */
export interface Sightings {
  readonly pairs: number[];
  readonly spans: Sides<Spans>;
  readonly movesEarlier: number[];
  readonly movesLater: number[];
}

/** More would not fit in the JavaScript heap, however much memory there is. */
const MAX_SIGHTINGS = 12_000_000;

export function collectSightings(pairs: Sides<Tokens>, links: WordLinks, maxLength: number): Sightings {
  const spans = bothSides((): Spans => ({ starts: [], ends: [] }));
  const sightings: Sightings = { pairs: [], spans, movesEarlier: [], movesLater: [] };
  for (let d = 0; d < countOf(pairs.source); d++) {
    const lengths = bothSides((side) => wordsOf(pairs[side], d).length);
    const sorted = linksOf(links, d).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    for (const phrase of extractPhrases(sorted, lengths, maxLength)) {
      sightings.pairs.push(d);
      sightings.movesEarlier.push(Number(phrase.movesEarlier));
      sightings.movesLater.push(Number(phrase.movesLater));
      for (const side of SIDES) {
        spans[side].starts.push(pairs[side].offsets[d] + phrase.start[side]);
        spans[side].ends.push(pairs[side].offsets[d] + phrase.end[side]);
      }
    }
    if (sightings.pairs.length > MAX_SIGHTINGS) {
      throw new IsoglossError(
        'limit',
        `The first ${d + 1} pairs already hold over ${MAX_SIGHTINGS} phrase pairs.`,
        {
          remedy: 'Use fewer pairs, or shorter phrases.',
        },
      );
    }
  }
  return sightings;
}

/** For each span, the rank of its words among the distinct phrases, in the order of their ids. */
export function rankPhrases(ids: Int32Array, { starts, ends }: Spans): Int32Array {
  const compare = (a: number, b: number): number => {
    let [p, q] = [starts[a], starts[b]];
    for (; p < ends[a] && q < ends[b]; p++, q++) if (ids[p] !== ids[q]) return ids[p] - ids[q];
    return ends[a] - p - (ends[b] - q);
  };
  const order = starts.map((_, span) => span).sort(compare);
  const ranks = new Int32Array(order.length);
  for (let k = 1; k < order.length; k++) {
    ranks[order[k]] = ranks[order[k - 1]] + Number(compare(order[k - 1], order[k]) !== 0);
  }
  return ranks;
}
