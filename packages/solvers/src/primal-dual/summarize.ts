import {
  type Context,
  defaultContext,
  type Kernel,
  type Problem,
  parseOptions,
  type View,
  z,
} from '@isogloss/core';
import { columnMeans, multiplyTransposed, multiplyVector } from '@isogloss/linalg';
import { checkItems, checkProblem } from '../checks.js';
import { presence } from '../projection/items.js';
import { wordAtoms } from './atoms.js';
import { type SparseWeights, sparseWeights } from './components.js';
import { Deflated } from './deflated.js';
import { regress } from './forms.js';
import { sparsityOption } from './plugin.js';

export interface SummaryOptions {
  /** As for the solver. */
  readonly sparsity?: number;
  /** K, on the target view. Linear by default. */
  readonly kernel?: Kernel;
}

/**
 * Primal-dual sparse CCA with e fixed on one document: the few signed source features whose sum, over the
 * training pairs, follows each pair's likeness to that target document. The documents need no mates.
 */
export function summarize(
  problem: Problem,
  documents: View,
  { kernel, ...given }: SummaryOptions = {},
  context: Context = defaultContext,
): SparseWeights[] {
  const { sparsity } = parseOptions(z.strictObject({ sparsity: sparsityOption }), given, 'summary');
  checkProblem(problem);
  checkItems(documents.matrix, problem.target.matrix.columns, 'target');
  const { rows: pairs } = problem.target.matrix;
  const view = new Deflated(problem.source.matrix, 0);

  const fitted = kernel?.fit(problem.target, context);
  const likeness = fitted
    ? fitted.gram(documents, problem.target, context)
    : multiplyTransposed(documents.matrix, problem.target.matrix, context);
  const usual = fitted
    ? columnMeans(fitted.gram(problem.target, problem.target, context))
    : multiplyVector(problem.target.matrix, columnMeans(problem.target.matrix));

  return Array.from(presence(documents.matrix), (isPresent, document) => {
    context.progress('Summarising', document + 1, documents.matrix.rows);
    if (!isPresent) return [];
    const column = usual.map((mean, pair) => likeness.values[document * pairs + pair] - mean);
    return sparseWeights(regress(wordAtoms(view), view.project(column), sparsity, context));
  });
}
