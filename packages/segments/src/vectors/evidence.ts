import type { WordEvidence } from '../model/bag-of-words.js';
import { withRoom } from '../model/buffers.js';
import { MOST_PIECES } from '../model/links.js';
import { type PieceVectors, SpanVectors, similarityOf } from './pieces.js';
import type { VectorTrust } from './trust.js';

/** The vectors tell much of what the words do, so they count for less than they would alone. */
const VECTOR_WEIGHT = 0.3;

/** The vectors of those pairs of documents that have any, by their numbers. */
export type Encoded = {
  readonly documents: Readonly<Record<number, PieceVectors | undefined>>;
  readonly trust: VectorTrust;
};

/**
 * The words' evidence and the vectors' together. Each piece is weighed against the direction of the other side of its
 * bead. With S and T the sums of each side's vectors, that adds slope · (S·T / |S| + S·T / |T| − middle · Σ norms).
 */
export class WithVectors implements WordEvidence {
  readonly #words: WordEvidence;
  readonly #spans: SpanVectors;
  readonly #slope: number;
  readonly #middle: number;
  /** For the last few source pieces, their products with the target pieces from `from`. NaN until one is needed. */
  readonly #rows = Array.from({ length: MOST_PIECES }, () => ({ from: 0, products: new Float64Array(0) }));
  #piece = 0;

  constructor(words: WordEvidence, vectors: PieceVectors, trust: VectorTrust, overlap: number) {
    this.#words = words;
    this.#spans = new SpanVectors(vectors);
    this.#slope = (VECTOR_WEIGHT * overlap * trust.lead) / trust.variance;
    this.#middle = trust.baseline + (overlap * trust.lead) / 2;
  }

  advance(piece: number, from: number, to: number): void {
    this.#words.advance(piece, from, to);
    this.#piece = piece;
    const row = this.#rows[piece % MOST_PIECES];
    row.from = from;
    row.products = withRoom(row.products, to - from).fill(Number.NaN, 0, to - from);
  }

  logRatio(height: number, column: number, width: number): number {
    const end = this.#piece + 1;
    let product = 0;
    for (let i = end - height; i < end; i++) {
      const { from, products } = this.#rows[i % MOST_PIECES];
      for (let j = column - width; j < column; j++) {
        if (Number.isNaN(products[j - from])) products[j - from] = this.#spans.product(i, j);
        product += products[j - from];
      }
    }
    const source = this.#spans.sizeOf('source', end - height, end);
    const target = this.#spans.sizeOf('target', column - width, column);
    return (
      this.#words.logRatio(height, column, width) +
      this.#slope * (source.norms + target.norms) * (similarityOf(product, source, target) - this.#middle)
    );
  }
}
