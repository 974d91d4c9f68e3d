import { bothSides, SIDES, type Sides, type Task } from '@isogloss/core';
import { BagOfWords, type Sweeps, type WordEvidence } from '../model/bag-of-words.js';
import { type Bead, documentOf, type Point, type Text } from '../model/bitext.js';
import { HeldOutLexicon } from '../model/held-out.js';
import type { Lexicon } from '../model/lexicon.js';
import { Links } from '../model/links.js';
import { type Counts, noCounts, type Parameters } from '../model/parameters.js';
import { StepModel } from '../model/step-model.js';
import { WordsInOrder } from '../model/words-in-order.js';
import { type Encoded, WithVectors } from '../vectors/evidence.js';
import { findAnchors } from './anchors.js';
import { matchInAnyOrder } from './any-order.js';
import { type Band, bandCovering, columnAround, type Rectangle, stretchBetween } from './band.js';
import { Lattice } from './lattice.js';
import { type Paths, sweep } from './sweep.js';

/** How far a pass may stray from the sure beads of the last, in sentences. */
const MARGIN = 2;
/** The first sweep is blunted, and passes on to the second the beads that are this likely. */
const SHORTLIST = { sharpness: 0.7, least: 0.0005 };
const LEAST_STEP = 0.002;
const LEAST_BEAD = 0.1;
/** Documents have lined up if each bead brings this much log likelihood, as lengths alone do with the right ratio. */
const LINED_UP = 0.4;

export type Pass = {
  readonly texts: Sides<Text>;
  readonly lexicon: Lexicon;
  readonly vectors?: Encoded;
  readonly anyOrder: boolean;
  /** How far to look from a rough course where there are no sure beads, in sentences. */
  readonly reach: number;
  readonly documents: readonly Pending[];
};

export type Pending = {
  readonly document: number;
  /** Tried in turn, until the documents line up. */
  readonly starts: readonly Parameters[];
  /** The sure beads of the last pass, in order. */
  readonly guide: readonly Bead[];
};

export type Aligned = {
  /** All that are not unlikely, in the order of their ends. Some conflict. */
  readonly beads: readonly Bead[];
  readonly counts: Counts;
  readonly logRatio: number;
};

export function unaligned(): Aligned {
  return { beads: [], counts: noCounts(), logRatio: 0 };
}

/** A block is one pair of documents. */
export const alignmentTask: Task<Pass, Aligned> = {
  module: import.meta.url,
  name: 'alignmentTask',
  open(pass) {
    const links = new Links(new HeldOutLexicon(pass.lexicon, pass.texts));
    const [bag, inOrder, lattice] = [new BagOfWords(links), new WordsInOrder(links), new Lattice()];
    const align = ({ document, guide }: Pending, texts: Sides<Text>, parameters: Parameters): Aligned => {
      const model = new StepModel(texts, parameters);
      const most = bothSides((side) => model.spans[side].most);
      const vectors = pass.vectors?.documents[document];
      const joined = (words: WordEvidence, overlap: number): WordEvidence =>
        pass.vectors && vectors ? new WithVectors(words, vectors, pass.vectors.trust, overlap) : words;
      const words: Sweeps = {
        rough: () => joined(bag.open(document, texts, most), 1),
        exact: (overlap) => joined(inOrder.open(document, texts, overlap), overlap),
      };
      const { steps, logRatio } = pass.anyOrder
        ? matchInAnyOrder(model, words)
        : sweepTwice(lattice, bandAround(guide, texts, pass), model, words);
      const beads = steps.filter((step) => isBead(step) && step.probability >= LEAST_BEAD);
      return { beads, counts: model.count(steps), logRatio };
    };
    return (block) => {
      const pending = pass.documents[block];
      const texts = bothSides((side) => documentOf(pass.texts[side], pending.document));
      if (SIDES.some((side) => texts[side].chances.length === 0)) return unaligned();
      let best: Aligned | undefined;
      for (const parameters of pending.starts) {
        const found = align(pending, texts, parameters);
        if (best === undefined || found.logRatio > best.logRatio) best = found;
        if (best.logRatio > LINED_UP * best.counts.lengths.beads) break;
      }
      return best ?? unaligned();
    };
  },
};

function cornerOf(texts: Sides<Text>): Point {
  return bothSides((side) => texts[side].chances.length);
}

function sweepTwice(lattice: Lattice, band: Band, model: StepModel, words: Sweeps): Paths {
  const { steps } = sweep(lattice, { band, model, words: words.rough(), ...SHORTLIST });
  return sweep(lattice, {
    band: bandCovering(steps, cornerOf(model.texts), { source: 0, target: 0 }),
    model,
    words: words.exact(1),
    shortlist: steps.filter(isBead),
    sharpness: 1,
    least: LEAST_STEP,
  });
}

function isBead({ from, to }: Bead): boolean {
  return from.source < to.source && from.target < to.target;
}

function bandAround(guide: readonly Bead[], texts: Sides<Text>, pass: Pass): Band {
  const corner = cornerOf(texts);
  const inPieces = (sentences: number): Sides<number> =>
    bothSides((side) =>
      Math.ceil((sentences * corner[side]) / texts[side].chances.reduce((sum, chance) => sum + chance)),
    );
  const reach = inPieces(pass.reach);
  function* rectangles(): Generator<Rectangle> {
    yield* guide;
    for (let at = 0; at <= guide.length; at++) {
      const [from, to] = [guide[at - 1]?.to ?? { source: 0, target: 0 }, guide[at]?.from ?? corner];
      const isLong = to.source - from.source > 2 * reach.source && to.target - from.target > 2 * reach.target;
      const anchors = isLong ? findAnchors(texts, { from, to }, pass.lexicon) : [];
      const course = [from, ...anchors, to];
      for (let k = 1; k < course.length; k++) yield* stretchBetween(course[k - 1], course[k], reach);
      for (const anchor of anchors) yield columnAround(anchor, { from, to }, reach);
    }
  }
  return bandCovering(rectangles(), corner, inPieces(MARGIN));
}
