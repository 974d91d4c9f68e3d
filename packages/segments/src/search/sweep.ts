import type { WordEvidence } from '../model/bag-of-words.js';
import type { Bead } from '../model/bitext.js';
import { MOST_IN_A_BEAD } from '../model/shapes.js';
import { RUN, type StepModel, WORD_WEIGHT } from '../model/step-model.js';
import { type Band, nodeOf, pointOf } from './band.js';
import type { Lattice } from './lattice.js';

/** A node has three states: inside a run of the source, inside one of the target, and between steps. */
const STATES = 3;
const [SOURCE_RUN, TARGET_RUN] = [-2, -1];

/**
 * Large beads start only at nodes within this log weight of the best in their row. Elsewhere small ones are enough to
 * find a path that the best has lost.
 */
const BEAM = 10;
const MOST_OFF_BEAM = 2;

export interface Sweep {
  readonly band: Band;
  readonly model: StepModel;
  readonly words: WordEvidence;
  /** The only beads to weigh, in the order of their ends. By default, all that fit in the band. */
  readonly shortlist?: readonly Bead[];
  /** Multiplies all log weights. Under 1, it lets doubtful steps through. */
  readonly sharpness: number;
  /** The least probability of a step that is returned. */
  readonly least: number;
}

export interface Paths {
  /** Beads and lone sentences, in the order of their ends. Runs are left out. */
  readonly steps: Bead[];
  /**
   * The log likelihood ratio of a translation against unrelated text: the log weight of all paths. What runs pay for
   * their length is given back, since much untranslated text does not speak against the rest.
   */
  readonly logRatio: number;
}

/** Forward–backward over the monotone paths in a band. */
export function sweep(lattice: Lattice, pass: Sweep): Paths {
  const { band, model, words, shortlist, sharpness } = pass;
  const { from, to, starts } = band;
  const { source, target } = model.spans;
  const chances = { source: model.texts.source.chances, target: model.texts.target.chances };
  const beam = { from: new Int32Array(from.length), to: new Int32Array(from.length) };
  let listed = 0;

  const offerBead = (i: number, j: number, height: number, width: number): void => {
    const weight = model.bead(i, j, height, width);
    if (weight === -Infinity) return;
    const origin = STATES * nodeOf(band, i - height, j - width);
    lattice.offer(origin, sharpness * (weight + WORD_WEIGHT * words.logRatio(height, j, width)));
  };
  // A bead's whole rectangle must lie in the band, since only there are its words linked.
  const offerAllBeads = (i: number, j: number): void => {
    const widest = Math.min(target.firsts[j + 1] - target.firsts[j], j - from[i]);
    for (let height = 1; height <= source.firsts[i + 1] - source.firsts[i] && j < to[i - height]; height++) {
      const taken = source.sentences[source.firsts[i] + height - 1];
      const [first, last] = [beam.from[i - height], beam.to[i - height]];
      const most = j <= first || j - widest > last ? MOST_OFF_BEAM : MOST_IN_A_BEAD;
      for (let width = 1; width <= widest; width++) {
        const size = taken + target.sentences[target.firsts[j] + width - 1];
        if (size > most) break;
        if (size <= MOST_OFF_BEAM || (j - width >= first && j - width <= last))
          offerBead(i, j, height, width);
      }
    }
  };
  const setBeam = (i: number): void => {
    const weightAt = (j: number): number => lattice.logWeightTo(STATES * nodeOf(band, i, j));
    let least = -Infinity;
    for (let j = from[i]; j < to[i]; j++) least = Math.max(least, weightAt(j) - sharpness * BEAM);
    for (beam.from[i] = from[i]; weightAt(beam.from[i]) < least; ) beam.from[i]++;
    for (beam.to[i] = to[i] - 1; weightAt(beam.to[i]) < least; ) beam.to[i]--;
  };
  const offerListedBeads = (beads: readonly Bead[], i: number, j: number): void => {
    for (; listed < beads.length && beads[listed].to.source === i && beads[listed].to.target === j; listed++)
      offerBead(i, j, i - beads[listed].from.source, j - beads[listed].from.target);
  };
  const offerLoneSentences = (i: number, j: number, node: number): void => {
    for (let height = 1; height <= i && j < to[i - height]; height++) {
      const weight = model.lone('source', i, j, height);
      if (weight === -Infinity) break;
      lattice.offer(STATES * nodeOf(band, i - height, j), sharpness * weight);
    }
    for (let width = 1; width <= j - from[i]; width++) {
      const weight = model.lone('target', i, j, width);
      if (weight === -Infinity) break;
      lattice.offer(STATES * (node - width), sharpness * weight);
    }
  };
  const addRun = (before: number, run: number, chance: number): void => {
    if (before >= 0) lattice.offer(STATES * before, sharpness * RUN.opening);
    if (before > 0) lattice.offer(STATES * before + run, sharpness * RUN.sentence * chance);
    lattice.close();
  };

  lattice.reset(STATES * starts[from.length]);
  for (let i = 0; i < from.length; i++) {
    if (i > 0) words.advance(i - 1, from[i], Math.max(from[i], to[i - 1] - 1));
    for (let j = i === 0 ? 1 : from[i]; j < to[i]; j++) {
      const node = nodeOf(band, i, j);
      addRun(i > 0 ? nodeOf(band, i - 1, j) : -1, SOURCE_RUN, i > 0 ? chances.source[i - 1] : 0);
      addRun(nodeOf(band, i, j - 1), TARGET_RUN, j > 0 ? chances.target[j - 1] : 0);
      lattice.offer(STATES * node + SOURCE_RUN, 0);
      lattice.offer(STATES * node + TARGET_RUN, 0);
      offerLoneSentences(i, j, node);
      if (shortlist === undefined) offerAllBeads(i, j);
      else offerListedBeads(shortlist, i, j);
      lattice.close();
    }
    setBeam(i);
  }
  return pathsOf(lattice, pass);
}

function pathsOf(lattice: Lattice, { band, model, sharpness, least }: Sweep): Paths {
  const sentenceInto = (run: number): number => {
    const node = Math.ceil(run / STATES);
    const side = run === STATES * node + SOURCE_RUN ? 'source' : 'target';
    return model.texts[side].chances[pointOf(band, node)[side] - 1];
  };
  const steps: Bead[] = [];
  let inRuns = 0;
  lattice.posteriors(least, (origin, state, probability) => {
    if (state % STATES !== 0) inRuns += probability * sentenceInto(state);
    else if (origin % STATES === 0)
      steps.push({ from: pointOf(band, origin / STATES), to: pointOf(band, state / STATES), probability });
  });
  return { steps: steps.reverse(), logRatio: lattice.logTotal - sharpness * RUN.sentence * inRuns };
}
