import type { Backend, Compute, Team } from '@isogloss/core';
import { zeros } from '../create.js';
import { transposed, viewOf } from '../view.js';
import { runProduct } from './product.js';
import { factorLower, invertLower, multiplyLower, solveLower } from './triangular.js';
import { tridiagonalize } from './tridiagonalize.js';

export function backendOf({ backend, team }: Compute): Backend {
  return backend ?? wasmBackend(team);
}

function wasmBackend(team: Team): Backend {
  return {
    name: 'wasm',
    addProduct: (a, b, c, alpha) => runProduct({ a, b, c, alpha, accumulate: true }, team),
    multiply: (a, b, c) => runProduct({ a, b, c }, team),
    gram: (a, c) => runProduct({ a, b: transposed(a), c, lowerOnly: true }, team),
    multiplyTriangular(l, b, options) {
      const product = zeros(b.rows, b.columns);
      multiplyLower(viewOf(l), viewOf(b), viewOf(product), options, team);
      return product;
    },
    solveTriangular: (l, b, options) => solveLower(viewOf(l), viewOf(b), options, team),
    cholesky: (a) => factorLower(viewOf(a), team),
    invertCholesky(l) {
      const x = viewOf(zeros(l.rows, l.rows));
      const inverse = zeros(l.rows, l.rows);
      const c = viewOf(inverse);
      invertLower(viewOf(l), x, c, team);
      runProduct(
        { a: transposed(x), b: x, c, aTriangle: 'upper', bTriangle: 'lower', lowerOnly: true },
        team,
      );
      return inverse;
    },
    tridiagonalize: (a) => tridiagonalize(a, team),
  };
}
