import type { Bead } from '../model/bitext.js';
import { type PieceVectors, SpanVectors } from './pieces.js';

/** So many standard errors are taken off the lead of mates, so that an encoder that knows nothing gets no say. */
const STANDARD_ERRORS = 2;

/**
 * Similarities are normal, with the mean `baseline`, and `lead` more for mates. The log likelihood ratio of a
 * similarity x is then slope · (x − middle), where slope = lead / variance and middle = baseline + lead / 2.
 */
export type VectorTrust = { readonly baseline: number; readonly lead: number; readonly variance: number };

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
