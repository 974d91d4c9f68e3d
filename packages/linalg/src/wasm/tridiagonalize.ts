import type { DenseMatrix, MatrixView, Task, Team, Tridiagonalization } from '@isogloss/core';
import { makeReflector } from '../dense/reflectors.js';
import { part, transposed } from '../view.js';
import { type Kernels, kernelsFor } from './kernels.js';
import { runProduct } from './product.js';
import { createWorkspace, FLOAT, roundUp, type Workspace } from './workspace.js';

// Householder reduction from the last row up, so that a reflector is a row and what remains is the
// leading block. Each step would subtract vwᵀ + wvᵀ from that block; a panel of steps is held back, as
// PᵀS with P = [v₀ w₀ v₁ w₁ …] and S = [w₀ v₀ w₁ v₁ …], and subtracted in one product
// (Dongarra, Hammarling and Sorensen, 1989). The other half of the work, Av, is bound by memory, so A
// lives in a workspace that all threads read in place.

const PANEL_STEPS = 48;

/** From this size on, Av is cut into bands of equal area, which are summed in order. */
const BANDED_SIZE = 900;
const BANDS = 12;

/** A row this small beside those before it is rounding error; reflecting it would breed denormals. */
const NEGLIGIBLE = 2 ** -40;

/** Positions in the workspace. A comes first, and every row is `stride` long. */
interface Layout {
  readonly stride: number;
  readonly panel: number;
  readonly swapped: number;
  readonly bands: number;
}

interface SymmetricProduct {
  readonly memory: WebAssembly.Memory;
  readonly layout: Layout;
  readonly size: number;
  readonly vector: number;
}

export function tridiagonalize(a: DenseMatrix, team: Team): Tridiagonalization {
  const size = a.rows;
  const stride = roundUp(size, 16);
  const panel = stride * stride;
  const swapped = panel + 2 * PANEL_STEPS * stride;
  const layout = { stride, panel, swapped, bands: swapped + 2 * PANEL_STEPS * stride };
  const workspace = createWorkspace(layout.bands + BANDS * stride);
  const { floats, kernels } = workspace;
  const rowsAt = (offset: number, rows: number, columns: number): MatrixView => ({
    values: floats,
    offset,
    rows,
    columns,
    rowStride: stride,
    columnStride: 1,
  });
  for (let i = 0; i < size; i++) floats.set(a.values.subarray(i * size, i * size + i + 1), i * stride);

  const reflectors = rowsAt(0, size, size);
  const [diagonal, offDiagonal, scales] = [0, 1, 2].map(() => new Float64Array(size));
  let largest = 0;
  for (let i = size - 1, held = 0; i >= 0; i--) {
    const row = i * stride;
    for (let p = 0; p < held; p++)
      kernels.addMultiple(
        -floats[swapped + p * stride + i],
        (panel + p * stride) * FLOAT,
        row * FLOAT,
        i + 1,
      );
    diagonal[i] = floats[row + i];
    if (i === 0) break;
    const { image, scale } = makeReflector(floats.subarray(row, row + i), i - 1, NEGLIGIBLE * largest);
    offDiagonal[i] = image;
    scales[i] = scale;
    largest = Math.max(largest, Math.abs(image), Math.abs(diagonal[i]));
    if (scale === 0) continue;
    holdStep(workspace, layout, i, held, scale, team);
    held += 2;
    if (held < 2 * PANEL_STEPS) continue;
    const operands = { a: transposed(rowsAt(panel, held, i)), b: rowsAt(swapped, held, i) };
    runProduct(
      { ...operands, c: part(reflectors, 0, i, 0, i), alpha: -1, accumulate: true, lowerOnly: true },
      team,
    );
    held = 0;
  }
  return { diagonal, offDiagonal, reflectors, scales };
}

/** Appends v, from row `size`, and w = τy − ½τ²(yᵀv)v to the panel, where y = (A − PᵀS)v. */
function holdStep(
  workspace: Workspace,
  layout: Layout,
  size: number,
  held: number,
  scale: number,
  team: Team,
): void {
  const { floats, kernels } = workspace;
  const { stride, panel, swapped, bands: y } = layout;
  const v = panel + held * stride;
  const w = v + stride;
  floats.copyWithin(v, size * stride, size * stride + size).fill(0, v + size, w + stride);
  multiplySymmetric(workspace, layout, size, v, team);
  for (let p = 0; p < held; p++) {
    const weight = kernels.dot((swapped + p * stride) * FLOAT, v * FLOAT, size);
    kernels.addMultiple(-weight, (panel + p * stride) * FLOAT, y * FLOAT, size);
  }
  kernels.addMultiple(scale, y * FLOAT, w * FLOAT, size);
  kernels.addMultiple(-0.5 * scale * kernels.dot(w * FLOAT, v * FLOAT, size), v * FLOAT, w * FLOAT, size);
  floats
    .copyWithin(swapped + held * stride, w, w + size)
    .copyWithin(swapped + (held + 1) * stride, v, v + size);
}

/** Leaves Av in the first band's row. */
function multiplySymmetric(
  workspace: Workspace,
  layout: Layout,
  size: number,
  vector: number,
  team: Team,
): void {
  const { memory, floats, kernels } = workspace;
  const { stride, bands } = layout;
  const count = size < BANDED_SIZE ? 1 : BANDS;
  const product = { memory, layout, size, vector };
  floats.fill(0, bands, bands + count * stride);
  if (count === 1) multiplyBand(kernels, product, 0, 1);
  else team.map(symmetricProductTask, product, count);
  for (let band = 1; band < count; band++)
    kernels.addMultiple(1, (bands + band * stride) * FLOAT, bands * FLOAT, size);
}

const instances = /* @__PURE__ */ new WeakMap<WebAssembly.Memory, Kernels>();

export const symmetricProductTask: Task<SymmetricProduct, void> = {
  module: import.meta.url,
  name: 'symmetricProductTask',
  open(product) {
    const kernels = instances.get(product.memory) ?? kernelsFor(product.memory);
    instances.set(product.memory, kernels);
    // Steps sweep down and up in turn, so that each starts with what the last one left in cache.
    return (block) =>
      multiplyBand(kernels, product, product.size % 2 === 0 ? block : BANDS - 1 - block, BANDS);
  },
};

function multiplyBand(
  kernels: Kernels,
  { layout, size, vector }: SymmetricProduct,
  band: number,
  count: number,
): void {
  const { stride, bands } = layout;
  const edge = (at: number): number => roundUp(size * Math.sqrt(at / count), 4);
  const sum = bands + band * stride;
  kernels.addSymmetricProduct(0, stride * FLOAT, edge(band), edge(band + 1), vector * FLOAT, sum * FLOAT);
}
