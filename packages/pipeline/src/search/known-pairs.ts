import { type Embedded, scoreAll, scorePairs } from '@isogloss/alignment';
import { bothSides, type Document, ensureMemory, otherSide, type Side, type Sides } from '@isogloss/core';
import { stackColumns } from '@isogloss/linalg';
import { sidesOf } from '../inputs/documents.js';
import { BlankTally, noteBlanks, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { embedAll, SHARD_DOCUMENTS } from '../model/shards.js';
import { addTitleGains, titleGains } from './titles.js';

const PAIRS_AT_ONCE = 1024;

export function* inRuns<T>(items: readonly T[], length = PAIRS_AT_ONCE): Generator<T[]> {
  for (let from = 0; from < items.length; from += length) yield items.slice(from, from + length);
}

export function allRows(count: number): Int32Array {
  return Int32Array.from({ length: count }, (_, row) => row);
}

/** Each pair's score as `search` gives it, with the source as the query. */
export function scoreKnown(scorer: Scorer, pairs: readonly Sides<Document>[]): number[] {
  noteWrongLanguage(scorer, sidesOf(pairs).target, 'target');
  const blanks = new BlankTally(scorer);
  const scores = [...inRuns(pairs)].flatMap((run) => {
    const documents = sidesOf(run);
    const { source, target } = bothSides((side) => ({
      ...scorer.embed(documents[side], side),
      rows: allRows(run.length),
    }));
    blanks.add(source.vectors, 'source');
    blanks.add(target.vectors, 'target');
    const penalties = scorer.penalties(target.vectors, 'target');
    const wholes = scorePairs(scorer.channels, source, target, scorer.setting.context);
    const gains = titleGains(scorer, run, wholes);
    return Array.from(wholes, (score, p) => Math.fround(score + gains[p] - penalties[p]));
  });
  blanks.note();
  return scores;
}

/**
 * With each side in turn as the queries: the rank of each one's mate among all of the other side, scored in
 * full. A mate takes the last place among its ties, and a blank document the last place of all.
 */
export async function rankMates(
  scorer: Scorer,
  pairs: readonly Sides<Document>[],
): Promise<Sides<Int32Array>> {
  const { context } = scorer.setting;
  const documents = sidesOf(pairs);
  // A shard's scores against all documents are held twice while they are joined.
  ensureMemory(
    8 * SHARD_DOCUMENTS * pairs.length,
    `Ranking ${pairs.length} pairs`,
    'Evaluate on fewer pairs.',
    context,
  );
  noteWrongLanguage(scorer, documents.target, 'target');
  const hold = async (side: Side): Promise<Held> => {
    const shards = await embedAll(scorer, documents[side], {
      side,
      withSketch: false,
      remedy: 'Evaluate on fewer pairs.',
    });
    const penalties = shards.flatMap(({ vectors }) => [
      ...scorer.withoutBlanks(scorer.penalties(vectors, side), vectors),
    ]);
    noteBlanks(scorer, penalties.filter((penalty) => penalty === Infinity).length, side);
    return { shards, penalties };
  };
  const held = { source: await hold('source'), target: await hold('target') };
  return bothSides((side) => {
    const { shards, penalties } = held[otherSide(side)];
    const ranks: number[] = [];
    for (const queries of held[side].shards) {
      const scores = stackColumns(
        shards.map(({ vectors }) => scoreAll(scorer.channels, queries.vectors, vectors, side, context)),
      );
      const asking = documents[side].slice(ranks.length, ranks.length + scores.rows);
      addTitleGains(scorer, scores, asking, documents[otherSide(side)], side);
      for (let row = 0; row < scores.rows; row++) {
        const [query, start] = [ranks.length, row * scores.columns];
        const ofMate =
          scores.values[start + query] -
          penalties[query] -
          (held[side].penalties[query] === Infinity ? Infinity : 0);
        ranks.push(
          penalties.reduce(
            (rank, penalty, j) => rank + Number(scores.values[start + j] - penalty >= ofMate),
            0,
          ),
        );
      }
      context.progress(`Ranking from ${scorer.setting.languages[side]}`, ranks.length, pairs.length);
    }
    return Int32Array.from(ranks);
  });
}

interface Held {
  readonly shards: readonly Embedded[];
  /** Infinity for a blank document. */
  readonly penalties: readonly number[];
}
