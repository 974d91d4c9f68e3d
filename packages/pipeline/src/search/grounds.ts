import type { Embedded, Neighbour, Vectors, WeightedChannel } from '@isogloss/alignment';
import type { Document, SparseMatrix } from '@isogloss/core';
import { isShort } from './titles.js';

/** What links a query to a document: words or their translations, or only parts of words. */
export type Ground = 'words' | 'spelling';

/**
 * Any string shares a few letters with some page, so over this share of a short query's character grams must be in
 * the document. Chosen on random strings and misspelt words, against the demo corpus.
 */
const LEAST_SPELLING = 1 / 3;

interface Row {
  readonly vectors: Vectors;
  readonly row: number;
}

/** Any query ranks some document first. This finds what each hit rests on, while its vectors are at hand. */
export class Grounds {
  /** The channels that can be a ground, with their places among all. */
  readonly #telling: readonly [number, WeightedChannel][];
  readonly #queries: readonly (Row & { readonly least: number })[];
  readonly #found: Map<number, Ground | undefined>[];
  #documentsSeen = 0;

  constructor(
    channels: readonly WeightedChannel[],
    queries: readonly Document[],
    embedded: readonly Embedded[],
  ) {
    this.#telling = [...channels.entries()].filter(
      ([, { compare, evidence }]) => !compare && evidence !== 'circumstantial',
    );
    this.#queries = rowsOf(embedded).map((row, q) => ({
      ...row,
      least: isShort(queries[q]) ? LEAST_SPELLING : 0,
    }));
    this.#found = queries.map(() => new Map());
  }

  /** `leaders` are each query's best documents so far, in these shards or in earlier ones. */
  add(shards: readonly Embedded[], leaders: readonly (readonly Neighbour[])[]): void {
    const rows = rowsOf(shards);
    for (const [q, neighbours] of leaders.entries()) {
      for (const { document } of neighbours) {
        const row = document - this.#documentsSeen;
        if (row >= 0) this.#found[q].set(document, this.#groundOf(this.#queries[q], rows[row]));
      }
    }
    this.#documentsSeen += rows.length;
  }

  of(query: number, document: number): Ground | undefined {
    return this.#found[query].get(document);
  }

  #groundOf(query: Row & { readonly least: number }, document: Row): Ground | undefined {
    // A model of topics or lengths alone has no better ground to ask for.
    if (this.#telling.length === 0) return 'words';
    const shares = (c: number, least: number): boolean => {
      const [asked, offered] = [query.vectors[c], document.vectors[c]];
      return asked.kind === 'sparse' && offered.kind === 'sparse'
        ? sharesOver(least, asked, query.row, offered, document.row)
        : true;
    };
    if (this.#telling.some(([c, { evidence }]) => evidence !== 'spelling' && shares(c, 0))) return 'words';
    return this.#telling.some(([c, { evidence }]) => evidence === 'spelling' && shares(c, query.least))
      ? 'spelling'
      : undefined;
  }
}

function rowsOf(parts: readonly Embedded[]): Row[] {
  return parts.flatMap(({ vectors }) =>
    Array.from({ length: vectors[0].rows }, (_, row) => ({ vectors, row })),
  );
}

/** Whether over this share of the terms in row i of a are in row j of b too. */
function sharesOver(least: number, a: SparseMatrix, i: number, b: SparseMatrix, j: number): boolean {
  const [own, others] = [a.indices, b.indices];
  const [last, end] = [a.offsets[i + 1], b.offsets[j + 1]];
  const terms = last - a.offsets[i];
  for (let at = a.offsets[i], other = b.offsets[j], shared = 0; at < last; at++) {
    while (other < end && others[other] < own[at]) other++;
    if (other < end && others[other] === own[at] && ++shared / terms > least) return true;
  }
  return false;
}
