import type { Sides } from '@isogloss/core';
import { boundedLog, type WordEvidence } from './bag-of-words.js';
import type { Text } from './bitext.js';
import { withRoom } from './buffers.js';
import type { Links } from './links.js';

/** A link weighs exp(−TENSION·|Δx|) + FLOOR, where x runs from 0 to 1 along each side of the bead. */
const TENSION = 8;
const FLOOR = 0.1;

/** One side of the bead at hand. For each token: exp(TENSION·x), its inverse, and its weighted lifts. */
class BeadSide {
  first = 0;
  length = 0;
  overlap = 1;
  rise = new Float64Array(0);
  fall = new Float64Array(0);
  lifts = new Float64Array(0);

  read({ offsets, characters, places }: Text, from: number, to: number): void {
    this.first = offsets[from];
    this.length = offsets[to] - this.first;
    this.rise = withRoom(this.rise, this.length);
    this.fall = withRoom(this.fall, this.length);
    this.lifts = withRoom(this.lifts, this.length);
    const scale = TENSION / (characters[to] - characters[from]);
    for (let k = 0; k < this.length; k++) {
      this.rise[k] = Math.exp(scale * (places[this.first + k] - characters[from]));
      this.fall[k] = 1 / this.rise[k];
      this.lifts[k] = 0;
    }
  }

  /** Of one piece, whose misses start at `at`. The sum of a token's weights is their integral times `others`. */
  logRatio({ offsets }: Text, piece: number, misses: Float64Array, at: number, others: number): number {
    const { rise, fall, lifts, overlap } = this;
    let product = 1;
    for (let k = offsets[piece] - this.first, end = offsets[piece + 1] - this.first; k < end; k++) {
      const meanWeight = (2 - fall[k] - rise[k] * FAR) / TENSION + FLOOR;
      product *= 1 - overlap + overlap * (misses[at++] + lifts[k] / (meanWeight * Math.max(1, others)));
    }
    return boundedLog(product);
  }
}

const FAR = Math.exp(-TENSION);

/** Trusts a link more if its tokens lie at the same place in their sides. Each bead is weighed anew, so it is for few. */
export class WordsInOrder implements WordEvidence {
  readonly #links: Links;
  readonly #source = new BeadSide();
  readonly #target = new BeadSide();
  #texts!: Sides<Text>;
  #piece = 0;

  constructor(links: Links) {
    this.#links = links;
  }

  open(document: number, texts: Sides<Text>, overlap = 1): this {
    this.#source.overlap = overlap;
    this.#target.overlap = overlap;
    this.#links.rewind(document);
    this.#texts = texts;
    return this;
  }

  advance(piece: number, from: number, to: number): void {
    this.#links.advance(this.#texts, piece, from, to);
    this.#piece = piece;
  }

  logRatio(height: number, column: number, width: number): number {
    const [texts, source, target, end] = [this.#texts, this.#source, this.#target, this.#piece + 1];
    source.read(texts.source, end - height, end);
    target.read(texts.target, column - width, column);
    let sum = 0;
    for (let piece = end - height; piece < end; piece++) {
      this.#addLinks(piece);
      sum += source.logRatio(texts.source, piece, this.#links.row(piece).sourceMisses, 0, target.length);
    }
    const { targetMisses, first } = this.#links.row(this.#piece);
    for (let piece = column - width; piece < column; piece++)
      sum += target.logRatio(
        texts.target,
        piece,
        targetMisses,
        texts.target.offsets[piece] - first,
        source.length,
      );
    return sum;
  }

  #addLinks(piece: number): void {
    const { first, latest, earlier, sources, sourceLifts, targetLifts } = this.#links.row(piece);
    const { rise, fall, lifts } = this.#source;
    const target = this.#target;
    const offset = this.#texts.source.offsets[piece] - this.#source.first;
    const { rarities } = this.#texts.target;
    for (let b = 0, token = target.first; b < target.length; b++, token++) {
      for (let link = latest[token - first]; link >= 0; link = earlier[link]) {
        const a = offset + sources[link];
        const weight = Math.min(rise[a] * target.fall[b], target.rise[b] * fall[a]) + FLOOR;
        lifts[a] += weight * sourceLifts[link] * rarities[token];
        target.lifts[b] += weight * targetLifts[link];
      }
    }
  }
}
