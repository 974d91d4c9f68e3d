import { bothSides, type Side, type Sides } from '@isogloss/core';
import type { Bead, Text } from './bitext.js';
import { LengthEvidence } from './lengths.js';
import { type Counts, moveOf, noCounts, type Parameters } from './parameters.js';
import { shapeOf } from './shapes.js';
import { type Spans, spansOf } from './spans.js';

/** Both directions tell of the same words, and a sentence's words are not independent. */
export const WORD_WEIGHT = 0.35;
/** The log weight of a run of text that the other side lacks, and of each sentence in it. */
export const RUN = { opening: -20, sentence: -0.1 };
/** Beads whose log lengths differ by more are not weighed. One of two sentences may be a free rendering. */
const MOST_DEVIATION = { merged: 1.3, plain: 3 };

/** The log weights of the steps through one pair of documents, but for their words. A step ends at the point (i, j). */
export class StepModel {
  readonly texts: Sides<Text>;
  readonly spans: Sides<Spans>;
  readonly #parameters: Parameters;
  readonly #lengths: LengthEvidence;
  /** For each boundary, its side's part of the layout. */
  readonly #layouts: Sides<Uint8Array>;

  constructor(texts: Sides<Text>, parameters: Parameters) {
    this.texts = texts;
    this.spans = bothSides((side) => spansOf(texts[side]));
    this.#parameters = parameters;
    this.#lengths = new LengthEvidence(texts, this.spans, parameters);
    // A side with a sentence on each line has no paragraphs, and then the other's tell nothing.
    const hasLayout = texts.source.endsLine.at(-1) === 1 && texts.target.endsLine.at(-1) === 1;
    this.#layouts = bothSides((side) =>
      Uint8Array.from([1, ...texts[side].endsLine], (ends) =>
        hasLayout ? ends * (side === 'source' ? 2 : 1) : 0,
      ),
    );
  }

  /** For the bead of `height` source and `width` target pieces; −∞ if there is none such. */
  bead(i: number, j: number, height: number, width: number): number {
    const { moves, endings } = this.#parameters;
    const layout = moves[moveOf(this.#layout(i - height, j - width), 'bead')] + endings[this.#layout(i, j)];
    return layout + this.beadAnywhere(i, j, height, width);
  }

  /** The same without what comes before and after it. */
  beadAnywhere(i: number, j: number, height: number, width: number): number {
    const { source, target } = this.spans;
    const above = source.firsts[i] + height - 1;
    const left = target.firsts[j] + width - 1;
    if (above >= source.firsts[i + 1] || left >= target.firsts[j + 1]) return -Infinity;
    const shape = shapeOf(source.sentences[above], target.sentences[left]);
    const most = height + width === 2 ? MOST_DEVIATION.plain : MOST_DEVIATION.merged;
    if (Math.abs(this.#lengths.deviation(above, left)) > most) return -Infinity;
    const cuts = source.cuts[above] + target.cuts[left];
    return this.#parameters.shapes[shape] + cuts + this.#lengths.logRatio(above, left);
  }

  /** For the last `pieces` of a side, as one sentence that has no mate; −∞ if they are more. */
  lone(side: Side, i: number, j: number, pieces: number): number {
    const { firsts, sentences, cuts } = side === 'source' ? this.spans.source : this.spans.target;
    const end = side === 'source' ? i : j;
    const span = firsts[end] + pieces - 1;
    if (span >= firsts[end + 1] || sentences[span] > 1) return -Infinity;
    const layout = side === 'source' ? this.#layout(i - pieces, j) : this.#layout(i, j - pieces);
    return this.#parameters.moves[moveOf(layout, side)] + cuts[span] + this.#lengths.brevity(side, span);
  }

  count(steps: readonly Bead[]): Counts {
    const counts = noCounts();
    const { source, target } = this.spans;
    for (const step of steps) {
      const { from, to, probability } = step;
      const move = from.target === to.target ? 'source' : from.source === to.source ? 'target' : 'bead';
      if (move === 'bead' && isUntranslated(step, this.texts)) continue;
      counts.moves[moveOf(this.#layout(from.source, from.target), move)] += probability;
      if (move !== 'bead') continue;
      const above = source.firsts[to.source] + to.source - from.source - 1;
      const left = target.firsts[to.target] + to.target - from.target - 1;
      counts.endings[this.#layout(to.source, to.target)] += probability;
      counts.shapes[shapeOf(source.sentences[above], target.sentences[left])] += probability;
      this.#lengths.count(above, left, probability, counts.lengths);
    }
    return counts;
  }

  #layout(i: number, j: number): number {
    return this.#layouts.source[i] + this.#layouts.target[j];
  }
}

export function isUntranslated({ from, to }: Bead, { source, target }: Sides<Text>): boolean {
  return (
    !source.untranslated.subarray(from.source, to.source).includes(0) ||
    !target.untranslated.subarray(from.target, to.target).includes(0)
  );
}
