import { allocate, bothSides, type Side, type Sides } from '@isogloss/core';
import type { WordEvidence } from './bag-of-words.js';
import type { Bead, Point, Text } from './bitext.js';
import { withRoom } from './buffers.js';
import { MOST_PIECES } from './links.js';

/** The vectors tell much of what the words do, so they count for less than they would alone. */
const VECTOR_WEIGHT = 0.3;
/** So many standard errors are taken off the lead of mates, so that an encoder that knows nothing gets no say. */
const STANDARD_ERRORS = 2;

/** For each side of a pair of documents, pieces × dimensions. A vector's norm is the root of its piece's relative length. */
export type PieceVectors = { readonly dimensions: number; readonly values: Sides<Float32Array> };

/**
 * Similarities are normal, with the mean `baseline`, and `lead` more for mates. The log likelihood ratio of a
 * similarity x is then slope · (x − middle), where slope = lead / variance and middle = baseline + lead / 2.
 */
export type VectorTrust = { readonly baseline: number; readonly lead: number; readonly variance: number };

/** The vectors of those pairs of documents that have any, by their numbers. */
export type Encoded = {
  readonly documents: Readonly<Record<number, PieceVectors | undefined>>;
  readonly trust: VectorTrust;
};

/** `encoded` has a vector for each piece of some documents. What all of a side have in common is taken off. */
export function centredVectors(
  documents: readonly Sides<Text>[],
  encoded: readonly Sides<readonly Float32Array[]>[],
): PieceVectors[] {
  const dimensions = encoded[0].source[0].length;
  const means = bothSides((side) => meanDirection(encoded.flatMap((vectors) => vectors[side])));
  return documents.map((texts, d) => ({
    dimensions,
    values: bothSides((side) => {
      const { characters } = texts[side];
      const pieces = characters.length - 1;
      const values = allocate(Float32Array, pieces * dimensions);
      const meanLength = (characters[pieces] - characters[0]) / pieces;
      for (const [piece, vector] of encoded[d][side].entries()) {
        const centred = scaledTo(1, vector).map((value, k) => value - means[side][k]);
        const norm = Math.sqrt((characters[piece + 1] - characters[piece]) / meanLength);
        values.set(scaledTo(norm, centred), piece * dimensions);
      }
      return values;
    }),
  }));
}

/** From beads that were found without the vectors, against each one's source with the next one's target. */
export function trustIn(vectors: readonly PieceVectors[], paths: readonly (readonly Bead[])[]): VectorTrust {
  const [mates, others] = [new Moments(), new Moments()];
  for (const [d, path] of paths.entries()) {
    const spans = new SpanVectors(vectors[d]);
    for (const [at, { from, to, probability }] of path.slice(0, -1).entries()) {
      const next = path[at + 1];
      mates.add(spans.similarity(from, to), probability);
      others.add(
        spans.similarity({ ...next.from, source: from.source }, { ...next.to, source: to.source }),
        probability,
      );
    }
  }
  const variance = (mates.variance + others.variance) / 2;
  const lead = mates.mean - others.mean - STANDARD_ERRORS * Math.sqrt((2 * variance) / mates.weight);
  return { baseline: others.mean, lead: Math.max(0, lead) || 0, variance };
}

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

/** Of the vectors of a run of pieces: the norm of their sum, and the sum of their norms. */
type Size = { readonly norm: number; readonly norms: number };

/** The mean cosine of a bead's pieces with its other side, from the product of the two sides' sums. */
function similarityOf(product: number, source: Size, target: Size): number {
  return (product / source.norm + product / target.norm) / (source.norms + target.norms) || 0;
}

class SpanVectors {
  readonly #vectors: PieceVectors;
  readonly #sizes = bothSides(() => new Map<number, Size>());

  constructor(vectors: PieceVectors) {
    this.#vectors = vectors;
  }

  product(i: number, j: number): number {
    const { values, dimensions } = this.#vectors;
    return productOf(values.source, i * dimensions, values.target, j * dimensions, dimensions);
  }

  sizeOf(side: Side, from: number, to: number): Size {
    let size = this.#sizes[side].get(from * MOST_PIECES + to);
    if (size !== undefined) return size;
    const { values, dimensions } = this.#vectors;
    const within = (a: number, b: number): number =>
      productOf(values[side], a * dimensions, values[side], b * dimensions, dimensions);
    const before = to - from > 1 ? this.sizeOf(side, from, to - 1) : { norm: 0, norms: 0 };
    const own = within(to - 1, to - 1);
    let square = before.norm ** 2 + own;
    for (let piece = from; piece < to - 1; piece++) square += 2 * within(piece, to - 1);
    size = { norm: Math.sqrt(square), norms: before.norms + Math.sqrt(own) };
    this.#sizes[side].set(from * MOST_PIECES + to, size);
    return size;
  }

  similarity(from: Point, to: Point): number {
    let product = 0;
    for (let i = from.source; i < to.source; i++)
      for (let j = from.target; j < to.target; j++) product += this.product(i, j);
    const { source, target } = bothSides((side) => this.sizeOf(side, from[side], to[side]));
    return similarityOf(product, source, target);
  }
}

class Moments {
  weight = 0;
  #sum = 0;
  #squares = 0;

  add(value: number, weight: number): void {
    this.weight += weight;
    this.#sum += weight * value;
    this.#squares += weight * value * value;
  }

  get mean(): number {
    return this.#sum / this.weight;
  }

  /** As if one more value lay a quarter from the mean, since a few may agree by chance. */
  get variance(): number {
    return (this.#squares - this.#sum * this.mean + 1 / 16) / this.weight;
  }
}

function productOf(a: Float32Array, from: number, b: Float32Array, at: number, length: number): number {
  let sum = 0;
  for (let k = 0; k < length; k++) sum += a[from + k] * b[at + k];
  return sum;
}

function scaledTo(norm: number, vector: Float32Array): Float32Array {
  const factor = norm / (Math.sqrt(productOf(vector, 0, vector, 0, vector.length)) || 1);
  return vector.map((value) => factor * value);
}

function meanDirection(vectors: readonly Float32Array[]): Float64Array {
  const mean = new Float64Array(vectors[0].length);
  for (const vector of vectors)
    for (const [k, value] of scaledTo(1 / vectors.length, vector).entries()) mean[k] += value;
  return mean;
}
