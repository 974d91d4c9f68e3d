import { bothSides, type Sides, type Task } from '@isogloss/core';
import { findAnchors } from './anchors.js';
import { bandAround, isCramped, type Point, transposed } from './band.js';
import { documentOf, type Text } from './bitext.js';
import type { Channel } from './channel.js';
import { type Bead, decode } from './lattice.js';
import { StepModel } from './step-model.js';
import type { Counts, Parameters } from './steps.js';
import { WordEvidence } from './word-evidence.js';

/** The band's margins, in sentences. The next is tried while the path presses against the edge. */
const MARGINS = [16, 32, 64];
const ROOM = 4;
/** Documents with a side of at most this many sentences are searched in full. */
const SHORT = 64;

export type Pass = {
  readonly texts: Sides<Text>;
  /** For each side, how its words come from the other's. */
  readonly channels: Sides<Channel>;
  readonly parameters: Parameters;
};

export type Aligned = { readonly beads: readonly Bead[]; readonly counts: Counts };

/** Block d is the pair of documents d. */
export const alignmentTask: Task<Pass, Aligned> = {
  module: import.meta.url,
  name: 'alignmentTask',
  open(pass) {
    const words = bothSides((side) => new WordEvidence(pass.channels[side]));
    return (d) =>
      alignDocument({ ...pass, texts: bothSides((side) => documentOf(pass.texts[side], d)) }, words);
  },
};

function alignDocument({ texts, channels, parameters }: Pass, words: Sides<WordEvidence>): Aligned {
  const corner = bothSides((side) => texts[side].lengths.length);
  let guide: Point[] =
    Math.min(corner.source, corner.target) <= SHORT ? [] : findAnchors(texts, channels.target);
  for (let attempt = 0; ; attempt++) {
    const band = bandAround([{ source: 0, target: 0 }, ...guide, corner], MARGINS[attempt]);
    const evidence = {
      source: words.source.within(transposed(band), texts.target, texts.source),
      target: words.target.within(band, texts.source, texts.target),
    };
    const model = new StepModel(texts, evidence, parameters);
    const beads = decode(band, model);
    const path = beads.map(({ to }) => to);
    if (attempt === MARGINS.length - 1 || !isCramped(band, path, ROOM))
      return { beads, counts: model.counts };
    guide = beads.filter(({ probability }) => probability > 0.5).map(({ to }) => to);
  }
}
