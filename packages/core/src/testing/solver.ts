import { type Batch, bothSides, SIDES, type Side, type Sides } from '../documents.js';
import type { Projection, Solver, View } from '../kinds/solver.js';
import type { Matrix } from '../matrix.js';
import { ensure, ensureSameRows, ensureWellFormed, rowOf } from './assert.js';
import { sampleBatch, sampleBatches } from './samples.js';

const TRAINING_PAIRS = 120;
const HELD_OUT_PAIRS = 24;

export function checkSolver(solver: Solver): void {
  const [training, heldOut] = [sampleBatches(TRAINING_PAIRS), sampleBatches(HELD_OUT_PAIRS, 1)];
  const terms = bothSides((side) => training[side].tokens.terms.filter((term) => /^\D/.test(term)));
  const problem = bothSides((side) => viewOf(training[side], terms[side]));
  const views = bothSides((side) => viewOf(heldOut[side], terms[side]));
  const untouched = structuredClone(problem);

  const projection = solver.fit(problem);
  const { dimensions } = projection;
  ensure(Number.isInteger(dimensions) && dimensions > 0, 'it must find at least one dimension');
  const vectors = embedBoth(projection, views);
  ensureMatesStandOut(vectors);

  const [again, restored] = [solver.fit(problem), solver.restore(structuredClone(projection.save()))];
  ensure(restored.dimensions === dimensions, 'a restored projection must keep its dimensions');
  for (const side of SIDES) {
    const same = (other: Projection, rule: string): void =>
      ensureSameRows(vectors[side], other.embed(views[side], side), rule);
    ensureSameRows(untouched[side].matrix, problem[side].matrix, 'it must not change the views');
    same(again, 'the same problem must give the same projection');
    same(restored, 'a restored projection must give the same vectors');
    same(projection.truncate(dimensions), 'truncating to all dimensions must change nothing');
    ensureRowsStandAlone(projection, side, heldOut[side], terms[side], vectors[side]);
  }

  const fewer = Math.ceil(dimensions / 2);
  const truncated = projection.truncate(fewer);
  ensure(truncated.dimensions === fewer, 'a truncated projection must have the dimensions asked for');
  ensureSameRows(
    embedBoth(truncated, views).source,
    solver.restore(structuredClone(truncated.save())).embed(views.source, 'source'),
    'a truncated projection must be restored as it was saved',
  );
}

/** Word counts, scaled to unit length. */
function viewOf({ tokens }: Batch, terms: readonly string[]): View {
  const rows = tokens.offsets.length - 1;
  const [offsets, indices, values]: number[][] = [[0], [], []];
  for (let row = 0; row < rows; row++) {
    const ids = tokens.ids.subarray(tokens.offsets[row], tokens.offsets[row + 1]);
    const counts = terms.map((term) => ids.filter((id) => tokens.terms[id] === term).length);
    const length = Math.hypot(...counts);
    indices.push(...counts.flatMap((count, column) => (count > 0 ? [column] : [])));
    values.push(...counts.flatMap((count) => (count > 0 ? [count / length] : [])));
    offsets.push(indices.length);
  }
  const matrix: Matrix = {
    kind: 'sparse',
    rows,
    columns: terms.length,
    offsets: Int32Array.from(offsets),
    indices: Int32Array.from(indices),
    values: Float32Array.from(values),
  };
  return { matrix, terms, tokens };
}

function embedBoth(projection: Projection, views: Sides<View>): Sides<Matrix> {
  const vectors = bothSides((side) => projection.embed(views[side], side));
  for (const side of SIDES) ensureWellFormed(vectors[side], HELD_OUT_PAIRS, `the ${side} vectors`);
  ensure(vectors.source.columns === vectors.target.columns, 'both sides must embed into one space');
  return vectors;
}

function ensureMatesStandOut({ source, target }: Sides<Matrix>): void {
  let wins = 0;
  for (let query = 0; query < source.rows; query++) {
    const vector = rowOf(source, query);
    const scores = Array.from({ length: target.rows }, (_, row) =>
      [...rowOf(target, row)].reduce((sum, [column, value]) => sum + value * (vector.get(column) ?? 0), 0),
    );
    wins += scores.filter((score) => score < scores[query]).length;
  }
  ensure(wins > 0.7 * source.rows * (target.rows - 1), 'held-out mates must outscore most other documents');
}

function ensureRowsStandAlone(
  projection: Projection,
  side: Side,
  { documents, language }: Batch,
  terms: readonly string[],
  vectors: Matrix,
): void {
  const embed = (texts: readonly string[]): Matrix =>
    projection.embed(viewOf(sampleBatch(texts, language), terms), side);
  const rows = [5, 2];
  const part = embed(rows.map((row) => documents[row].text));
  ensureSameRows(vectors, part, "a document's vector must not depend on the others", rows);
  ensure(
    embed(['']).values.every((value) => value === 0),
    'an empty document must get a zero vector',
  );
}
