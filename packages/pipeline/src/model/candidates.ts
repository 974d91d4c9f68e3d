import {
  CANDIDATES_PER_SOURCE,
  type Candidates,
  type Crowd,
  crowding,
  crowdsOf,
  type Embedded,
  Search,
  scoreAll,
  type Vectors,
} from '@isogloss/alignment';
import { type DenseMatrix, type Document, otherSide, type Side, type Sides } from '@isogloss/core';
import { selectColumns, sliceRows, stackColumns } from '@isogloss/linalg';
import { contentKey } from '../inputs.js';
import type { Scorer } from './scorer.js';
import { candidatesFor, embedAll, inShards } from './shards.js';

export interface Found extends Candidates {
  readonly blanks: Sides<readonly boolean[]>;
}

/**
 * Each source's best targets, and how crowded each document is. The sources are held and the targets pass by.
 * Both sides must be in content order, which makes their first documents a fair sample.
 */
export async function findCandidates(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  exact: boolean,
): Promise<Found> {
  const { channels, setting, data } = scorer;
  const candidates = exact ? undefined : candidatesFor(documents.target.length, CANDIDATES_PER_SOURCE);
  const withSketch = candidates !== undefined;
  const remedy = 'Align each site or file by itself with --group-by, or train with --method compact.';
  const sources = await embedAll(scorer, documents.source, { side: 'source', withSketch, remedy });
  const search = new Search(
    channels,
    sources,
    { querySide: 'source', top: CANDIDATES_PER_SOURCE, candidates },
    setting.context,
  );
  const sourceBackground = new Background(scorer, 'source', documents.source, sources[0]);
  let targetBackground: Background | undefined;
  const [crowds, penalties]: [Crowd[], number[]] = [[], []];
  for await (const shard of inShards(documents.target)) {
    const embedded = scorer.embed(shard, 'target', withSketch);
    targetBackground ??= new Background(scorer, 'target', documents.target, embedded);
    const own = sourceBackground.crowdsOf(embedded.vectors);
    const taken = Float32Array.from(own, (crowd) => data.hubness.strength * crowding(crowd, data.hubness));
    const withBlanks = scorer.withoutBlanks(taken, embedded.vectors);
    search.add({ ...embedded, penalties: withBlanks, keys: Float64Array.from(shard, contentKey) });
    crowds.push(...own);
    penalties.push(...withBlanks);
    setting.context.progress('Comparing', crowds.length, documents.target.length);
  }
  const background = targetBackground as Background;
  const blanks = {
    source: sources.flatMap(({ vectors }) => scorer.blanks(vectors)),
    target: penalties.map((penalty) => penalty === Infinity),
  };
  return {
    source: {
      crowds: sources.flatMap(({ vectors }) => background.crowdsOf(vectors)),
      inBackground: sourceBackground.fromPool,
    },
    target: { crowds, inBackground: background.fromPool },
    lists: search
      .results()
      .map((list, i) =>
        blanks.source[i]
          ? []
          : list.map(({ document, score }) => ({ document, score: score + penalties[document] })),
      ),
    blanks,
  };
}

/**
 * What crowding is measured against in an alignment: the pool's own documents, made up with the model's
 * references to the size that it was calibrated on. So pages that all resemble each other, as a site's do,
 * are discounted even if the model never saw their like, and a small pool still has a sound background.
 */
class Background {
  readonly fromPool: number;
  readonly #scorer: Scorer;
  readonly #side: Side;
  readonly #pool: Vectors;
  readonly #references: number[];

  constructor(scorer: Scorer, side: Side, pool: readonly Document[], firstShard: Embedded) {
    const references = scorer.data.references[side];
    this.#scorer = scorer;
    this.#side = side;
    this.fromPool = Math.min(references.length, firstShard.vectors[0].rows);
    this.#pool = firstShard.vectors.map((matrix) =>
      matrix.rows === this.fromPool ? matrix : sliceRows(matrix, 0, this.fromPool),
    );
    const texts = new Set(pool.slice(0, references.length).map(({ text }) => text));
    this.#references = references
      .flatMap(({ text }, row) => (texts.has(text) ? [] : [row]))
      .slice(0, references.length - this.fromPool);
  }

  /** For documents of the other side. */
  crowdsOf(vectors: Vectors): Crowd[] {
    const { channels, setting, data } = this.#scorer;
    if (data.hubness.strength === 0) return new Array<Crowd>(vectors[0].rows).fill({ sum: 0, next: 0 });
    const side = otherSide(this.#side);
    const scores: DenseMatrix[] = [scoreAll(channels, vectors, this.#pool, side, setting.context)];
    if (this.#references.length > 0)
      scores.push(selectColumns(this.#scorer.againstReferences(vectors, side), this.#references));
    return crowdsOf(stackColumns(scores), data.hubness.neighbours);
  }
}
