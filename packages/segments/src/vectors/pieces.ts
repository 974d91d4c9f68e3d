import { allocate, bothSides, type Side, type Sides } from '@isogloss/core';
import type { Point, Text } from '../model/bitext.js';
import { MOST_PIECES } from '../model/links.js';

/** For each side of a pair of documents, pieces × dimensions. A vector's norm is the root of its piece's relative length. */
export type PieceVectors = { readonly dimensions: number; readonly values: Sides<Float32Array> };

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

/** Of the vectors of a run of pieces: the norm of their sum, and the sum of their norms. */
type Size = { readonly norm: number; readonly norms: number };

/** The mean cosine of a bead's pieces with its other side, from the product of the two sides' sums. */
export function similarityOf(product: number, source: Size, target: Size): number {
  return (product / source.norm + product / target.norm) / (source.norms + target.norms) || 0;
}

export class SpanVectors {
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
