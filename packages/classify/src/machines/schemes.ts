import { bothSides, otherSide, SIDES, type Side, type Sides } from '@isogloss/core';
import { type Features, widthOf } from '../features.js';
import { type AscentSettings, ascend } from './ascent.js';
import { agreements, hinges } from './constraints.js';
import { fromDual, LinearFunction } from './linear-function.js';

export type Setting = { readonly c: number; readonly d: number; readonly epsilon: number };

/** How two views become two functions. */
export type Scheme =
  | { readonly kind: 'coupled' | 'concatenated' }
  | { readonly kind: 'same-weights' | 'same-coefficients'; readonly from: Side };

/** The weights of either view's function, and the relative duality gap that was reached. */
export type Machine = Sides<Float64Array> & { readonly gap: number };

type Settings = Setting & AscentSettings;

/** Separates the items whose sign is 1 from those whose sign is −1. */
export function solveMachine(
  scheme: Scheme,
  features: Sides<Features>,
  signs: Int8Array,
  settings: Settings,
): Machine {
  switch (scheme.kind) {
    case 'coupled':
      return solveSvm2k(features, signs, settings);
    case 'concatenated':
      return solveConcatenated(features, signs, settings);
    case 'same-weights': {
      const { weights, gap } = solveSvm(features[scheme.from], signs, settings);
      return { source: weights, target: weights, gap };
    }
    case 'same-coefficients': {
      const { weights, coefficients, gap } = solveSvm(features[scheme.from], signs, settings);
      const carried = fromDual(features[otherSide(scheme.from)], coefficients).weights;
      return { ...bothSides((side) => (side === scheme.from ? weights : carried)), gap };
    }
  }
}

/** Minimises ½‖w‖² + CΣξ. */
function solveSvm(
  features: Features,
  signs: Int8Array,
  settings: Settings,
): { weights: Float64Array; coefficients: Float64Array; gap: number } {
  const f = new LinearFunction(features);
  const margins = hinges(f, signs, settings.c);
  const gap = ascend([f], [margins], settings);
  return { weights: f.weights, coefficients: margins.alpha.map((alpha, item) => alpha * signs[item]), gap };
}

/** Minimises ½‖wₐ‖² + ½‖wᵦ‖² + CΣξₐ + CΣξᵦ + DΣη. */
function solveSvm2k(features: Sides<Features>, signs: Int8Array, settings: Settings): Machine {
  const { c, d, epsilon } = settings;
  const [a, b] = SIDES.map((side) => new LinearFunction(features[side]));
  const constraints = [
    hinges(a, signs, c),
    hinges(b, signs, c),
    ...(d > 0 ? [agreements(a, b, d, epsilon)] : []),
  ];
  return { gap: ascend([a, b], constraints, settings), source: a.weights, target: b.weights };
}

/** One SVM on both views' features. Each view gets its own weights and half of the bias. */
function solveConcatenated(
  { source, target }: Sides<Features>,
  signs: Int8Array,
  settings: Settings,
): Machine {
  const present = source.present.map((isPresent, item) => isPresent | target.present[item]);
  const { weights, gap } = solveSvm({ parts: [...source.parts, ...target.parts], present }, signs, settings);
  weights[weights.length - 1] /= 2;
  const cut = widthOf(source) - 1;
  const first = weights.slice(0, cut + 1);
  first[cut] = weights[weights.length - 1];
  return { source: first, target: weights.slice(cut), gap };
}
