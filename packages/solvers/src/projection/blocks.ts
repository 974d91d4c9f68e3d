import {
  allocate,
  bothSides,
  type DenseMatrix,
  type Side,
  type Sides,
  type SparseMatrix,
} from '@isogloss/core';
import { zeros } from '@isogloss/linalg';
import { noComponents } from '../checks.js';
import { RANK_TOLERANCE } from '../covariance/spectrum.js';
import { type Directions, fixSigns } from './subspace.js';

/** The directions of one connected component. Row i of a side's matrix belongs to its i-th feature. */
export type Block = Directions & { readonly features: Sides<Int32Array> };

/** The paper's A and B, held as blocks: a direction is zero outside its own connected component. */
export class BlockBases {
  /** The eigenvalues of all blocks, descending. */
  readonly values: Float64Array;
  readonly #blocks: readonly Block[];
  /** For each of `values`, its block. */
  readonly #owners: Int32Array;
  /** For each feature, its block (or −1) and its row there. */
  readonly #places: Sides<{ readonly block: Int32Array; readonly row: Int32Array }>;

  constructor(blocks: readonly Block[], features: Sides<number>, most: number) {
    this.#blocks = blocks.map((block) => ({ ...block, ...fixSigns(block) }));
    const all = blocks.flatMap(({ values }, owner) => Array.from(values, (value) => ({ value, owner })));
    if (all.length === 0) throw noComponents();
    all.sort((a, b) => b.value - a.value);
    const kept = all.slice(0, most).filter(({ value }) => value > RANK_TOLERANCE * all[0].value);
    this.values = Float64Array.from(kept, ({ value }) => value);
    this.#owners = Int32Array.from(kept, ({ owner }) => owner);
    this.#places = bothSides((side) => {
      const places = { block: new Int32Array(features[side]).fill(-1), row: new Int32Array(features[side]) };
      for (const [index, block] of blocks.entries())
        for (const [row, feature] of block.features[side].entries()) {
          places.block[feature] = index;
          places.row[feature] = row;
        }
      return places;
    });
  }

  /** features × `dimensions`: the first columns of A or of B. */
  basis(side: Side, dimensions: number): DenseMatrix {
    const basis = zeros(this.#places[side].block.length, dimensions);
    for (const [index, columns] of this.#columnsOfBlocks(dimensions).entries()) {
      const { columns: width, values } = this.#blocks[index][side];
      for (const [row, feature] of this.#blocks[index].features[side].entries())
        for (let k = 0; k < columns.length; k++)
          basis.values[feature * dimensions + columns[k]] = values[row * width + k];
    }
    return basis;
  }

  /** (ABᵀ) ⊗ mask over the first `dimensions` columns, where `left` and `right` each name A or B. */
  maskedProduct(left: Side, right: Side, mask: SparseMatrix, dimensions: number): SparseMatrix {
    const [from, to] = [this.#places[left], this.#places[right]];
    const columns = this.#columnsOfBlocks(dimensions);
    const values = allocate(Float32Array, mask.values.length);
    for (let i = 0; i < mask.rows; i++) {
      const index = from.block[i];
      if (index < 0) continue;
      const [a, b] = [this.#blocks[index][left], this.#blocks[index][right]];
      for (let at = mask.offsets[i]; at < mask.offsets[i + 1]; at++)
        values[at] = leadingDot(a, from.row[i], b, to.row[mask.indices[at]], columns[index].length);
    }
    return { ...mask, values };
  }

  /** For each block, which of the first `dimensions` columns are its own. */
  #columnsOfBlocks(dimensions: number): number[][] {
    const columns = this.#blocks.map((): number[] => []);
    for (let column = 0; column < dimensions; column++) columns[this.#owners[column]].push(column);
    return columns;
  }
}

function leadingDot(a: DenseMatrix, i: number, b: DenseMatrix, j: number, length: number): number {
  const [left, right] = [a.values, b.values];
  let sum = 0;
  for (let k = 0, p = i * a.columns, q = j * b.columns; k < length; k++) sum += left[p + k] * right[q + k];
  return sum;
}
