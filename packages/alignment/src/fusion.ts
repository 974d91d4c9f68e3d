import type { DenseMatrix, Side } from '@isogloss/core';
import { transpose, weightedSum } from '@isogloss/linalg';
import { type ChoiceSet, type Coefficient, fitChoices } from './choice-model.js';
import { contestsOf, reverseMates } from './contests.js';
import { crowding, crowdsOf, type Hubness, NO_HUBNESS, neighboursFor } from './hubness.js';
import { deviation, quantiles } from './statistics.js';

/** The first round only finds out who the rivals are, which about this many pairs are enough for. */
const FIRST_ROUND_PAIRS = 250;
/** A channel that varies less than this holds nothing but rounding error. */
const LEAST_DEVIATION = 1e-7;
const FLOOR_QUANTILE = 0.02;
/** In units of a channel's spread. It keeps the weights finite when dev pairs are few or easy. */
const WEIGHT_PRECISION = 4;

export interface Fusion {
  /** For each channel. With them, a softmax of a query's scores is the chance of each document. */
  readonly weights: Float64Array;
  readonly hubness: Hubness;
}

export interface FusionOptions {
  /** Whether to correct for hubs. The strength is then learnt with the weights. */
  readonly hubness: boolean;
}

/**
 * Non-negative weights that maximise the softmax likelihood of known pairs, both ways.
 * `scores[c]` is sources × targets for channel c, and `mates[i]` is source i's target, or −1.
 * Rivals and crowding depend on the weights, so they are worked out afresh in a second round.
 */
export function fitFusion(scores: readonly DenseMatrix[], mates: Int32Array, options: FusionOptions): Fusion {
  const units = scores
    .map(({ values }) => deviation(values))
    .map((spread) => (spread > LEAST_DEVIATION ? 1 / spread : 0));
  const priors: Coefficient[] = units.map(() => ({
    centre: 1 / units.length,
    precision: WEIGHT_PRECISION,
    least: 0,
  }));
  if (options.hubness) priors.push({ centre: 0.5, precision: 10, least: 0 });
  const neighbours = neighboursFor(Math.min(scores[0].rows, scores[0].columns));
  const unpack = (fitted: Float64Array): Fusion => ({
    weights: Float64Array.from(units, (unit, c) => unit * fitted[c]),
    hubness: { neighbours, strength: fitted[units.length] ?? 0, floor: Number.NEGATIVE_INFINITY },
  });
  let fitted: Float64Array = Float64Array.from(priors, ({ centre }) => centre);
  const known = mates.filter((mate) => mate >= 0).length;
  for (const stride of [Math.max(1, Math.floor(known / FIRST_ROUND_PAIRS)), 1]) {
    const { weights, hubness } = unpack(fitted);
    const fused = weightedSum(weights, scores);
    const flipped = transpose(fused);
    const features = { scores, units, stride, hubness: options.hubness ? hubness : undefined };
    const sets = [
      ...choiceSets('source', fused, flipped, mates, features),
      ...choiceSets('target', flipped, fused, reverseMates(mates, fused.columns), features),
    ];
    fitted = fitChoices(sets, priors, fitted);
  }
  const { weights, hubness } = unpack(fitted);
  if (!options.hubness) return { weights, hubness: NO_HUBNESS };
  const crowds = crowdsOf(weightedSum(weights, scores), neighbours, (source) => mates[source]);
  const [floor] = quantiles(
    crowds.map((crowd) => crowding(crowd, hubness)),
    [FLOOR_QUANTILE],
  );
  return { weights, hubness: { ...hubness, floor } };
}

interface Features {
  readonly scores: readonly DenseMatrix[];
  readonly units: readonly number[];
  /** One known pair in this many is used, and stands for the others. */
  readonly stride: number;
  readonly hubness?: Hubness;
}

/** `fused` is queries × documents, and `flipped` its transpose. */
function choiceSets(
  side: Side,
  fused: DenseMatrix,
  flipped: DenseMatrix,
  mates: Int32Array,
  { scores, units, stride, hubness }: Features,
): ChoiceSet[] {
  // In use, neither a document's mate nor the query is in its background, so neither counts here.
  const owners = reverseMates(mates, fused.columns);
  const crowds = hubness && crowdsOf(flipped, hubness.neighbours, (document) => owners[document]);
  const penalties = hubness && crowds?.map((crowd) => hubness.strength * crowding(crowd, hubness));
  const width = scores.length + (hubness ? 1 : 0);
  const channels = scores.map(({ values }) => values);
  const [queryStep, documentStep] = side === 'source' ? [fused.columns, 1] : [1, fused.rows];
  let known = 0;
  const used = mates.map((mate) => (mate >= 0 && known++ % stride === 0 ? mate : -1));
  return contestsOf(fused, used, penalties).map(({ query, documents, counts }) => {
    const features = new Float64Array(documents.length * width);
    for (let c = 0; c < channels.length; c++) {
      const values = channels[c];
      for (let a = 0; a < documents.length; a++)
        features[a * width + c] = units[c] * values[query * queryStep + documents[a] * documentStep];
    }
    for (let a = 0; hubness && crowds && a < documents.length; a++) {
      const own = a === 0 ? undefined : fused.values[query * fused.columns + documents[a]];
      features[a * width + channels.length] = -crowding(crowds[documents[a]], hubness, own);
    }
    return { features, offsets: new Float64Array(counts.map(Math.log)), count: stride };
  });
}
