import { defineMeasure } from '@isogloss/core';
import { columnSums, productRows } from '../scores/products.js';

/** §3.1.1: the entries of XYᵀ − n·μx·μyᵀ. Words that share no document have none above 0, and are left out. */
export const covariance = defineMeasure({
  name: 'covariance',
  description: 'The covariance of the term weights, summed over the documents',
  module: import.meta.url,
  open({ rows: { weights: x }, columns: { weights: y } }) {
    const products = productRows(x, y);
    const [xSums, ySums] = [columnSums(x), columnSums(y)];
    return (row) => {
      const { indices, scores } = products(row);
      const mean = xSums[row] / x.rows;
      for (let at = 0; at < indices.length; at++) scores[at] -= mean * ySums[indices[at]];
      return { indices, scores };
    };
  },
});
