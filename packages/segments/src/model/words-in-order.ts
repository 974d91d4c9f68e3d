import type { Sides } from '@isogloss/core';
import { boundedLog, type WordEvidence } from './bag-of-words.js';
import type { Text } from './bitext.js';
import { withRoom } from './buffers.js';
import type { Links } from './links.js';

/** A link weighs exp(−TENSION·|Δx|) + FLOOR, where x runs from 0 to 1 along each side of the bead. */
const TENSION = 8;
const FLOOR = 0.1;

/** x is rounded to this many steps, so that its functions are looked up. */
const STEPS = 1024;
const FALL = Float64Array.from({ length: STEPS + 1 }, (_, step) => Math.exp((-TENSION * step) / STEPS));
const NEARNESS = FALL.map((fall) => fall + FLOOR);
/** 1 over the mean weight of a token's links, which is their integral over the other side's x. */
const PER_WEIGHT = FALL.map((fall, step) => 1 / ((2 - fall - FALL[STEPS - step]) / TENSION + FLOOR));

/** One side of the bead at hand. For each token: its x in steps, and its weighted lifts. */
class BeadSide {
  first = 0;
  length = 0;
  overlap = 1;
  steps = new Int32Array(0);
  lifts = new Float64Array(0);

  read({ offsets, characters, places }: Text, from: number, to: number): void {
    const [first, start] = [offsets[from], characters[from]];
    const length = offsets[to] - first;
    const [steps, lifts] = [withRoom(this.steps, length), withRoom(this.lifts, length)];
    const scale = STEPS / (characters[to] - start);
    for (let k = 0; k < length; k++) {
      steps[k] = scale * (places[first + k] - start) + 0.5;
      lifts[k] = 0;
    }
    this.first = first;
    this.length = length;
    this.steps = steps;
    this.lifts = lifts;
  }

  /** Of one piece, whose misses start at `at`, against `others` tokens of the other side. */
  logRatio({ offsets }: Text, piece: number, misses: Float64Array, at: number, others: number): number {
    const { steps, lifts, overlap } = this;
    const share = 1 / Math.max(1, others);
    let product = 1;
    for (let k = offsets[piece] - this.first, end = offsets[piece + 1] - this.first; k < end; k++)
      product *= 1 - overlap + overlap * (misses[at++] + lifts[k] * PER_WEIGHT[steps[k]] * share);
    return boundedLog(product);
  }
}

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
    const { steps, lifts } = this.#source;
    const target = this.#target;
    const offset = this.#texts.source.offsets[piece] - this.#source.first;
    const { rarities } = this.#texts.target;
    for (let b = 0, token = target.first; b < target.length; b++, token++) {
      for (let link = latest[token - first]; link >= 0; link = earlier[link]) {
        const a = offset + sources[link];
        const weight = NEARNESS[Math.abs(steps[a] - target.steps[b])];
        lifts[a] += weight * sourceLifts[link] * rarities[token];
        target.lifts[b] += weight * targetLifts[link];
      }
    }
  }
}
