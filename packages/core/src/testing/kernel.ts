import type { Kernel, KernelFactor } from '../kinds/kernel.js';
import type { DenseMatrix } from '../matrix.js';
import { ensure, ensureSameRows, ensureWellFormed } from './assert.js';
import { sampleView } from './sample-views.js';
import { sampleBatch, samplePairs } from './samples.js';

const ITEMS = 30;

export function checkKernel(kernel: Kernel): void {
  const texts = [...samplePairs(ITEMS - 1).map(({ source }) => source.text), ''];
  const { terms } = sampleBatch(texts).tokens;
  const view = sampleView(texts, terms);
  const fitted = kernel.fit(view);
  const gram = fitted.gram(view, view);
  ensureWellFormed(gram, ITEMS, 'the Gram matrix');
  ensure(gram.columns === ITEMS, 'the Gram matrix must have a column for each item');

  const diagonal = fitted.diagonal(view);
  ensureEntries(gram, (i, j) => gram.values[j * ITEMS + i], 'it must be symmetric');
  ensureEntries(
    gram,
    (i, j) => (i === j ? diagonal[i] : gram.values[i * ITEMS + j]),
    'its diagonal must be that of its Gram matrix',
  );

  const rows = [5, 2];
  const part = sampleView([texts[5], texts[2]], terms);
  ensureSameRows(gram, fitted.gram(part, view), "an item's values must not depend on the others", rows);
  const restored = kernel.restore(structuredClone(fitted.save()));
  ensureSameRows(gram, restored.gram(view, view), 'a restored kernel must give the same values');

  const full = fitted.factor(view, { rank: ITEMS });
  ensureEntries(gram, productOf(full.features, full.features), 'its factor at full rank must reproduce it');
  const low: KernelFactor = fitted.factor(view, { rank: 4 });
  ensure(low.features.columns <= 4, 'its factor must keep to the rank asked for');
  ensureEntries(
    restored.gram(view, low.pivots),
    productOf(low.features, low.triangle),
    "its factor's pivots and triangle must reproduce the features",
  );
}

/** Entry (i, j) of ABᵀ. */
function productOf(a: DenseMatrix, b: DenseMatrix): (i: number, j: number) => number {
  const rank = a.columns;
  return (i, j) =>
    a.values.subarray(i * rank, (i + 1) * rank).reduce((sum, x, k) => sum + x * b.values[j * rank + k], 0);
}

function ensureEntries(matrix: DenseMatrix, entry: (i: number, j: number) => number, rule: string): void {
  const { columns, values } = matrix;
  const slack = 1e-3 * Math.max(...values.map(Math.abs));
  ensure(
    values.every((value, at) => Math.abs(value - entry(Math.floor(at / columns), at % columns)) <= slack),
    rule,
  );
}
