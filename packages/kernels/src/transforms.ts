import type { Context, View } from '@isogloss/core';
import { multiplyVector } from '@isogloss/linalg';
import { allItems, selectItems } from './items.js';
import type { KernelFunction } from './kernel-function.js';
import { mapEntries } from './map-entries.js';
import { remember } from './remember.js';

const BLOCK_ITEMS = 256;

/** ⟨φ(x), μ⟩ for each item x of a view, where μ is the mean of φ over `sample`. */
function dotsWithMean(kernel: KernelFunction, view: View, sample: View, context: Context): Float64Array {
  const items = allItems(view);
  const shares = new Float64Array(sample.matrix.rows).fill(1 / sample.matrix.rows);
  const dots = new Float64Array(items.length);
  for (let first = 0; first < items.length; first += BLOCK_ITEMS) {
    const block = selectItems(view, items.subarray(first, first + BLOCK_ITEMS), kernel.reads);
    dots.set(multiplyVector(kernel.gram(block, sample, context), shares), first);
  }
  return dots;
}

/** ‖μ‖² */
export function squaredMean(kernel: KernelFunction, sample: View, context: Context): number {
  return dotsWithMean(kernel, sample, sample, context).reduce(
    (sum, dot) => sum + dot / sample.matrix.rows,
    0,
  );
}

/** The kernel of φ(x) − μ. */
export function centred(kernel: KernelFunction, sample: View, meanSquared: number): KernelFunction {
  const dotsOf = remember((view: View, context: Context) => dotsWithMean(kernel, view, sample, context));
  return {
    reads: kernel.reads,
    gram(a, b, context) {
      const [ofA, ofB] = [dotsOf(a, context), dotsOf(b, context)];
      return mapEntries(kernel.gram(a, b, context), (value, i, j) => value - ofA[i] - ofB[j] + meanSquared);
    },
    diagonal(view, context) {
      const dots = dotsOf(view, context);
      return kernel.diagonal(view, context).map((value, i) => Math.max(0, value - 2 * dots[i] + meanSquared));
    },
  };
}

/** The kernel of φ(x) / ‖φ(x)‖. An item with no features stays at zero. */
export function normalized(kernel: KernelFunction): KernelFunction {
  const scalesOf = remember((view: View, context: Context) =>
    kernel.diagonal(view, context).map((square) => (square > 0 ? 1 / Math.sqrt(square) : 0)),
  );
  return {
    reads: kernel.reads,
    gram(a, b, context) {
      const [ofA, ofB] = [scalesOf(a, context), scalesOf(b, context)];
      return mapEntries(kernel.gram(a, b, context), (value, i, j) => value * ofA[i] * ofB[j]);
    },
    diagonal: (view, context) => scalesOf(view, context).map(Math.sign),
  };
}
