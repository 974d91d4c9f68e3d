import type { Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import { withRoom } from './buffers.js';
import { type Links, MOST_PIECES } from './links.js';

/** The log likelihood ratio of a bead's words, as translations against unrelated text, in a sweep down the source. */
export interface WordEvidence {
  /** Moves on to a source piece, which may go with the target pieces from `from` to `to`. Both only ever grow. */
  advance(piece: number, from: number, to: number): void;
  /** For the bead of `height` source pieces up to the current one, and `width` target pieces before `column`. */
  logRatio(height: number, column: number, width: number): number;
}

/** Each opens the evidence for a sweep: a cheap one for many beads, and a better one for the few that are left. */
export interface Sweeps {
  rough(): WordEvidence;
  /** `overlap` is the share of a bead's content that its sides are taken to have in common: 1 for a translation. */
  exact(overlap: number): WordEvidence;
}

/** What one source piece keeps while beads may still hold it. */
class Sums {
  from = 0;
  /** (columns + 1) × its tokens: their lifts by the target pieces before each column. */
  ofSource = new Float64Array(0);
  /** For each target token in view: its lifts by this source piece and all before it. */
  ofTarget = new Float64Array(0);
  first = 0;
  last = 0;
  /** columns × widths: the log ratio of its tokens, given the target pieces before a column. NaN until it is needed. */
  logRatios = new Float64Array(0);
}

/**
 * Takes a bead's tokens in any order, each with the same weight. The log ratio is then a sum over its pieces, and each
 * term serves many beads, so this is cheap enough for a whole band.
 */
export class BagOfWords implements WordEvidence {
  readonly #links: Links;
  readonly #sums = Array.from({ length: MOST_PIECES + 1 }, () => new Sums());
  /** columns × heights: the log ratio of a target piece's tokens, given the source pieces up to the current one. */
  #logRatios = new Float64Array(0);
  #texts!: Sides<Text>;
  #most: Sides<number> = { source: 0, target: 0 };
  #piece = 0;

  constructor(links: Links) {
    this.#links = links;
  }

  /** `most` is the most pieces that a bead takes of each side. */
  open(document: number, texts: Sides<Text>, most: Sides<number>): this {
    this.#links.rewind(document);
    this.#texts = texts;
    this.#most = most;
    this.#sumsOf(-1).last = 0;
    return this;
  }

  advance(piece: number, from: number, to: number): void {
    const { source, target } = this.#texts;
    const { first, latest, earlier, sources, sourceLifts, targetLifts } = this.#links.advance(
      this.#texts,
      piece,
      from,
      to,
    );
    const [sums, above] = [this.#sumsOf(piece), this.#sumsOf(piece - 1)];
    const length = source.offsets[piece + 1] - source.offsets[piece];
    this.#piece = piece;
    this.#logRatios = unknown(this.#logRatios, (to - from) * this.#most.source);
    sums.logRatios = unknown(sums.logRatios, (to - from) * this.#most.target);
    sums.ofSource = withRoom(sums.ofSource, (to - from + 1) * length).fill(0, 0, length);
    sums.from = from;
    sums.first = first;
    sums.last = target.offsets[to];
    sums.ofTarget = withRoom(sums.ofTarget, sums.last - first);
    const { ofSource, ofTarget } = sums;
    for (let column = from, at = length; column < to; column++, at += length) {
      for (let k = at; k < at + length; k++) ofSource[k] = ofSource[k - length];
      for (let token = target.offsets[column], end = target.offsets[column + 1]; token < end; token++) {
        let lift = token < above.last ? above.ofTarget[token - above.first] : 0;
        for (let link = latest[token - first]; link >= 0; link = earlier[link]) {
          ofSource[at + sources[link]] += sourceLifts[link] * target.rarities[token];
          lift += targetLifts[link];
        }
        ofTarget[token - first] = lift;
      }
    }
  }

  logRatio(height: number, column: number, width: number): number {
    let sum = 0;
    for (let piece = this.#piece - height + 1; piece <= this.#piece; piece++) {
      const { logRatios, from } = this.#sumsOf(piece);
      const at = (column - 1 - from) * this.#most.target + width - 1;
      if (Number.isNaN(logRatios[at])) logRatios[at] = this.#ofSourcePiece(piece, column - width, column);
      sum += logRatios[at];
    }
    const { from } = this.#sumsOf(this.#piece);
    for (let piece = column - width; piece < column; piece++) {
      const at = (piece - from) * this.#most.source + height - 1;
      if (Number.isNaN(this.#logRatios[at])) this.#logRatios[at] = this.#ofTargetPiece(piece, height);
      sum += this.#logRatios[at];
    }
    return sum;
  }

  #ofSourcePiece(piece: number, left: number, right: number): number {
    const { source, target } = this.#texts;
    const { ofSource, from } = this.#sumsOf(piece);
    const misses = this.#links.row(piece).sourceMisses;
    const length = source.offsets[piece + 1] - source.offsets[piece];
    const weight = 1 / Math.max(1, target.offsets[right] - target.offsets[left]);
    const before = (left - from) * length;
    const after = (right - from) * length;
    let product = 1;
    for (let k = 0; k < length; k++)
      product *= misses[k] + weight * (ofSource[after + k] - ofSource[before + k]);
    return boundedLog(product);
  }

  #ofTargetPiece(piece: number, height: number): number {
    const { source, target } = this.#texts;
    const { ofTarget, first } = this.#sumsOf(this.#piece);
    const above = this.#sumsOf(this.#piece - height);
    const misses = this.#links.row(this.#piece).targetMisses;
    const weight =
      1 / Math.max(1, source.offsets[this.#piece + 1] - source.offsets[this.#piece + 1 - height]);
    const isAbove = target.offsets[piece] < above.last;
    let product = 1;
    for (let token = target.offsets[piece], end = target.offsets[piece + 1]; token < end; token++) {
      const lift = ofTarget[token - first] - (isAbove ? above.ofTarget[token - above.first] : 0);
      product *= misses[token - first] + weight * lift;
    }
    return boundedLog(product);
  }

  #sumsOf(piece: number): Sums {
    return this.#sums[(piece + 1) % this.#sums.length];
  }
}

function unknown(array: Float64Array<ArrayBuffer>, length: number): Float64Array<ArrayBuffer> {
  return withRoom(array, length).fill(Number.NaN, 0, length);
}

/** A piece's factors are multiplied, to take one logarithm. Hundreds of them may leave the range of a double. */
export function boundedLog(product: number): number {
  return Math.log(Math.min(Number.MAX_VALUE, Math.max(Number.MIN_VALUE, product)));
}
