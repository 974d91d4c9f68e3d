import type { Constraints } from './ascent.js';
import { clip, kernelDiagonal, type LinearFunction } from './linear-function.js';

/** A variable at a bound rests until the next survey if its constraint is this far from switching. */
const SAFE_MARGIN = 0.1;

/** yᵢf(xᵢ) ≥ 1 − ξᵢ, at a cost of Cξᵢ, with dual variables 0 ≤ αᵢ ≤ C. A sign of 0 is no label. */
export function hinges(
  f: LinearFunction,
  signs: Int8Array,
  c: number,
): Constraints & { readonly alpha: Float64Array } {
  const diagonal = kernelDiagonal(f.features);
  const items = [...signs.keys()].filter((item) => signs[item] !== 0 && f.features.present[item]);
  const alpha = new Float64Array(signs.length);
  return {
    alpha,
    step(i) {
      const next = clip(alpha[i] + (1 - signs[i] * f.at(i)) / diagonal[i], 0, c);
      f.add(i, signs[i] * (next - alpha[i]));
      alpha[i] = next;
    },
    survey() {
      const survey = { primal: 0, dual: 0, unsettled: [] as number[] };
      for (const i of items) {
        const slack = 1 - signs[i] * f.at(i);
        survey.primal += c * Math.max(0, slack);
        survey.dual += alpha[i];
        const rests = (alpha[i] === 0 && slack < -SAFE_MARGIN) || (alpha[i] === c && slack > SAFE_MARGIN);
        if (!rests) survey.unsettled.push(i);
      }
      return survey;
    },
  };
}

/** |fₐ(xᵢ) − fᵦ(xᵢ)| ≤ ε + ηᵢ, at a cost of Dηᵢ, with dual variables |βᵢ| ≤ D. It needs no label. */
export function agreements(a: LinearFunction, b: LinearFunction, d: number, epsilon: number): Constraints {
  const [diagonalA, diagonalB] = [kernelDiagonal(a.features), kernelDiagonal(b.features)];
  const items = completePairs(a, b);
  const beta = new Float64Array(diagonalA.length);
  return {
    step(i) {
      const h = diagonalA[i] + diagonalB[i];
      const next = clip(soft(beta[i] + (a.at(i) - b.at(i)) / h, epsilon / h), -d, d);
      a.add(i, beta[i] - next);
      b.add(i, next - beta[i]);
      beta[i] = next;
    },
    survey() {
      const survey = { primal: 0, dual: 0, unsettled: [] as number[] };
      for (const i of items) {
        const difference = a.at(i) - b.at(i);
        const slack = Math.abs(difference) - epsilon;
        survey.primal += d * Math.max(0, slack);
        survey.dual -= epsilon * Math.abs(beta[i]);
        const rests =
          beta[i] === 0 ? slack < -SAFE_MARGIN : beta[i] === d * Math.sign(difference) && slack > SAFE_MARGIN;
        if (!rests) survey.unsettled.push(i);
      }
      return survey;
    },
  };
}

/** The items that have both sides. */
export function completePairs({ features: a }: LinearFunction, { features: b }: LinearFunction): number[] {
  return [...a.present.keys()].filter((item) => a.present[item] && b.present[item]);
}

function soft(value: number, threshold: number): number {
  return Math.sign(value) * Math.max(Math.abs(value) - threshold, 0);
}
