import {
  type Batch,
  bothSides,
  type Context,
  choiceSchema,
  type Evidence,
  type FittedSignal,
  type Projection,
  parseState,
  type Registry,
  type Sides,
  type SparseMatrix,
  type State,
  stateSchema,
  type Vectorizer,
  z,
} from '@isogloss/core';
import { sliceColumns, sliceRows } from '@isogloss/linalg';
import { viewOf } from './features.js';

const CHANNEL = 'subspace';
const SKETCH_DIMENSIONS = 256;
const MOST_EVIDENCE = 200;

const savedSchema = z.object({
  weighting: choiceSchema,
  solver: choiceSchema,
  vectorizers: z.object({ source: stateSchema, target: stateSchema }),
  projection: stateSchema,
  /** For each mask, how it was chosen, with every default written out, and how many entries it has. */
  masks: z.array(
    z.object({ name: z.string(), measure: choiceSchema, selector: choiceSchema, entries: z.int() }),
  ),
});

export type Recipe = Omit<z.output<typeof savedSchema>, 'vectorizers' | 'projection'>;

/** A fitted `subspace` signal. Feature i of a side's directions is term i of its vectorizer. */
export interface FittedSubspace extends FittedSignal {
  readonly projection: Projection;
  readonly vectorizers: Sides<Vectorizer>;
}

export function fittedSubspace(
  recipe: Recipe,
  vectorizers: Sides<Vectorizer>,
  projection: Projection,
): FittedSubspace {
  function explain(pairs: Sides<Batch>, context?: Context): Evidence[][] {
    const weights = bothSides((side) => vectorizers[side].transform(pairs[side], context));
    return pairs.source.documents.map((_, row) => {
      const pair = bothSides((side) => ({ matrix: sliceRows(weights[side], row, row + 1) }));
      const scores = projection.explain?.(pair, context);
      return scores === undefined ? [] : strongestLinks(scores, vectorizers);
    });
  }

  return {
    projection,
    vectorizers,
    channels: [{ name: CHANNEL }],
    embed: (batch, side, context) => [
      projection.embed(viewOf(vectorizers[side], batch, context), side, context),
    ],
    // The strongest components come first. Sparse vectors need no sketch: an inverted index takes them.
    sketch: ([vectors]) => [
      vectors.kind === 'dense' ? sliceColumns(vectors, 0, SKETCH_DIMENSIONS) : undefined,
    ],
    explain,
    describe: () => ({
      dimensions: projection.dimensions,
      'source terms': vectorizers.source.terms.length,
      'target terms': vectorizers.target.terms.length,
      ...Object.fromEntries(recipe.masks.map(({ name, entries }) => [`${name} entries`, entries])),
      ...projection.describe?.(),
    }),
    save: () => ({
      ...recipe,
      vectorizers: bothSides((side) => vectorizers[side].save()),
      projection: projection.save(),
    }),
  };
}

/** Needs the weighting and the solver, but not the measures and selectors that made the masks. */
export function restoreSubspace(state: State, registry: Registry): FittedSubspace {
  const { vectorizers, projection, ...recipe } = parseState(savedSchema, state);
  const weighting = registry.create('weighting', recipe.weighting);
  return fittedSubspace(
    recipe,
    bothSides((side) => weighting.restore(vectorizers[side])),
    registry.create('solver', recipe.solver).restore(projection),
  );
}

function strongestLinks(scores: SparseMatrix, { source, target }: Sides<Vectorizer>): Evidence[] {
  const { offsets, indices, values } = scores;
  const least = values.map(Math.abs).sort().at(-MOST_EVIDENCE) ?? 0;
  const links: Evidence[] = [];
  for (const [row, term] of source.terms.entries())
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (values[at] !== 0 && Math.abs(values[at]) >= least && indices[at] < target.terms.length)
        links.push({ channel: CHANNEL, source: term, target: target.terms[indices[at]], score: values[at] });
  return links.sort((a, b) => b.score - a.score);
}
