import type { Band } from './band.js';
import { type Text, termsOf } from './bitext.js';
import type { Channel } from './channel.js';
import { MOST_MERGED } from './steps.js';

/** Keeps a long sentence's product within the range of a double. */
const RESCALE_BEYOND = 1e100;

/**
 * The log ratio for the produced sentence `sentence`, given the `merged` sentences before boundary `row`.
 * It is defined for the sentences of every step that ends in the band.
 */
export type Evidence = (row: number, merged: number, sentence: number) => number;

/**
 * How much likelier a sentence's words are as a translation of others than by chance: IBM Model 1 with copying,
 *
 *     Π_t  1 − a_t − c_t + (1/|S|) Σ_s (a_t P(t | s) / P(t) + c_t [s is spelt like t] / P(spelling of t)).
 *
 * Chance is half the job's frequency and half the document's, so that its topic's words prove little.
 * A given word that the lexicon lacks translates by chance. A document's sentences resemble each other, so a ratio
 * counts only as far as it passes that of the second best given sentence.
 */
export class WordEvidence {
  readonly #channel: Channel;
  // By produced term and by spelling. All four are zero between uses.
  readonly #termMass: Float32Array;
  readonly #spellingMass: Float32Array;
  readonly #localTerms: Float32Array;
  readonly #localSpellings: Float32Array;

  constructor(channel: Channel) {
    this.#channel = channel;
    this.#termMass = new Float32Array(channel.termShares.length);
    this.#localTerms = new Float32Array(channel.termShares.length);
    this.#spellingMass = new Float32Array(channel.spellingShares.length);
    this.#localSpellings = new Float32Array(channel.spellingShares.length);
  }

  /** The band's rows are the boundaries of `given`. */
  within({ from, to, starts }: Band, given: Text, produced: Text): Evidence {
    const cellOf = (row: number, sentence: number): number =>
      starts[row] + MOST_MERGED * (row + 1) + sentence - from[row];
    const ratios = new Float32Array(MOST_MERGED * (starts[from.length] + MOST_MERGED * from.length));
    const weights = this.#weightsOf(produced);
    const [best, runnerUp] = [0, 1].map(() => new Float32Array(produced.lengths.length));
    for (let row = 1; row < from.length; row++) {
      let [first, unknown] = [row, 0];
      do {
        unknown += this.#add(given, --first);
        const words = Math.max(1, given.offsets[row] - given.offsets[first]);
        for (let sentence = Math.max(0, from[row] - MOST_MERGED); sentence < to[row] - 1; sentence++) {
          const ratio = this.#logRatio(produced, sentence, weights, words, unknown);
          ratios[MOST_MERGED * cellOf(row, sentence) + row - first - 1] = ratio;
          if (first < row - 1) continue;
          runnerUp[sentence] = Math.max(runnerUp[sentence], Math.min(ratio, best[sentence]));
          best[sentence] = Math.max(best[sentence], ratio);
        }
      } while (first > 0 && row - first < MOST_MERGED && !given.endsLine[first - 1]);
      this.#clear(given, first, row);
    }
    return (row, merged, sentence) =>
      ratios[MOST_MERGED * cellOf(row, sentence) + merged - 1] - runnerUp[sentence];
  }

  /** For each word of the document: a_t / P(t), and c_t / P(spelling of t). */
  #weightsOf(produced: Text): Float32Array {
    const { translated, copied, termShares, spellingShares } = this.#channel;
    const terms = termsOf(produced, 0, produced.lengths.length);
    for (const term of terms) {
      this.#localTerms[term] += 1 / terms.length;
      this.#localSpellings[produced.spellings[term]] += 1 / terms.length;
    }
    const weights = new Float32Array(2 * terms.length);
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      const spelling = produced.spellings[term];
      weights[2 * at] = (2 * translated[term]) / (termShares[term] + this.#localTerms[term]);
      weights[2 * at + 1] = (2 * copied[term]) / (spellingShares[spelling] + this.#localSpellings[spelling]);
    }
    for (const term of terms) {
      this.#localTerms[term] = 0;
      this.#localSpellings[produced.spellings[term]] = 0;
    }
    return weights;
  }

  /** Returns how many of the sentence's words the lexicon lacks. */
  #add(given: Text, sentence: number): number {
    const { offsets, translations, probabilities } = this.#channel;
    let unknown = 0;
    for (const term of termsOf(given, sentence, sentence + 1)) {
      this.#spellingMass[given.spellings[term]]++;
      if (offsets[term] === offsets[term + 1]) unknown++;
      for (let p = offsets[term]; p < offsets[term + 1]; p++)
        this.#termMass[translations[p]] += probabilities[p];
    }
    return unknown;
  }

  #clear(given: Text, from: number, to: number): void {
    const { offsets, translations } = this.#channel;
    for (const term of termsOf(given, from, to)) {
      this.#spellingMass[given.spellings[term]] = 0;
      for (let p = offsets[term]; p < offsets[term + 1]; p++) this.#termMass[translations[p]] = 0;
    }
  }

  #logRatio(
    { ids, offsets, spellings }: Text,
    sentence: number,
    weights: Float32Array,
    words: number,
    unknown: number,
  ): number {
    const { translated, copied } = this.#channel;
    const known = 1 - unknown / words;
    let product = 1;
    let logarithm = 0;
    for (let p = offsets[sentence]; p < offsets[sentence + 1]; p++) {
      const term = ids[p];
      const at = 2 * (p - offsets[0]);
      const mass = weights[at] * this.#termMass[term] + weights[at + 1] * this.#spellingMass[spellings[term]];
      product *= 1 - known * translated[term] - copied[term] + mass / words;
      if (product < RESCALE_BEYOND && product > 1 / RESCALE_BEYOND) continue;
      logarithm += Math.log(product);
      product = 1;
    }
    return logarithm + Math.log(product);
  }
}
