import {
  type Context,
  defaultContext,
  IsoglossError,
  type MeasureInput,
  type ScoreRow,
  type Scores,
  type SparseMatrix,
} from '@isogloss/core';
import { measurePlugins } from '../measures/index.js';
import { ensureFewEnough, PairList, type Pairs, toMatrix } from './pairs.js';
import { type ConfiguredMeasure, openRows } from './rows.js';
import { contestFor, type Findings, type Query, scanTask } from './scan.js';

/** Of a built-in measure, for each pair of words, of which few occur together. */
const SECONDS_PER_PAIR = 5e-9;

const ROWS_IN_A_BLOCK = 256;
const MOST_BLOCKS = 32;

/** The scores of all pairs of words. Nothing is computed until a selector asks. */
export function scoreWords(
  measure: ConfiguredMeasure,
  input: MeasureInput,
  context: Context = defaultContext,
): Scores {
  checkShapes(input);
  const [rows, columns] = [input.rows.terms.length, input.columns.terms.length];
  const { name, codeHash } = measure.plugin;
  let rowAt: ((row: number) => ScoreRow) | undefined;

  /** `held` is the most pairs that answering it can take, where that is known beforehand. */
  function ask(query: Query, held?: number): SparseMatrix {
    if (held !== undefined && held <= 0) return toMatrix([], rows, columns);
    ensureFewEnough(held ?? 0, context.memory);
    const compute = (): SparseMatrix => answer(query, measure, input, context);
    // A third party's code may have changed since the entry was written, and only its hash would tell.
    if (codeHash === undefined && !measurePlugins.includes(measure.plugin)) return compute();
    return context.cache.stage(
      'word-scores',
      { name, codeHash, options: measure.options, query, input },
      compute,
    );
  }

  return {
    rows,
    columns,
    monolingual: input.monolingual,
    row(row) {
      rowAt ??= openRows(measure, input);
      return rowAt(row);
    },
    best: (k) => ask({ kind: 'best', bound: k }, Math.min(k * Math.max(rows, columns), rows * columns)),
    top: (entries) => ask({ kind: 'top', bound: entries }, Math.min(entries, rows * columns)),
    above: (value) => ask({ kind: 'above', bound: value }),
  };
}

function checkShapes({ rows, columns }: MeasureInput): void {
  const documents = rows.counts.rows;
  for (const { terms, counts, weights } of [rows, columns]) {
    for (const matrix of [counts, weights]) {
      if (matrix.rows === documents && matrix.columns === terms.length) continue;
      const found = `${matrix.rows} × ${matrix.columns}`;
      const problem = `A measure needs a matrix of ${documents} documents × ${terms.length} terms, and got ${found}.`;
      throw new IsoglossError('usage', problem, {
        remedy: 'Give both sides the same documents, and a weighting that drops unseen terms.',
      });
    }
  }
}

function answer(
  query: Query,
  measure: ConfiguredMeasure,
  input: MeasureInput,
  context: Context,
): SparseMatrix {
  const [rows, columns] = [input.rows.terms.length, input.columns.terms.length];
  const blocks = Math.min(MOST_BLOCKS, Math.ceil(rows / ROWS_IN_A_BLOCK));
  // A third party's measure may be far slower, and with no estimate the team starts its threads at once.
  const cost = measurePlugins.includes(measure.plugin) ? { seconds: SECONDS_PER_PAIR * rows * columns } : {};
  const findings = context.team.map(scanTask, { input, query, blocks, memory: context.memory }, blocks, {
    ...cost,
    tool: measure,
    onProgress: (done) => context.progress(`Scoring word pairs by ${measure.plugin.name}`, done, blocks),
  });
  const certain = findings.map((block) => block.certain);
  const found = certain.reduce((sum, { ids }) => sum + ids.length, 0);
  ensureFewEnough(found, context.memory);
  return toMatrix([...certain, winners(findings, query, rows, columns)], rows, columns);
}

/** Which pairs contend depends on how the threads shared the blocks. Which of them win does not. */
function winners(findings: readonly Findings[], query: Query, rows: number, columns: number): Pairs {
  const contest = contestFor(query, rows, columns);
  for (const { contenders } of findings) {
    const { ids, scores } = contenders;
    for (let at = 0; at < ids.length; at++) {
      const column = ids[at] - Math.floor(ids[at] / columns) * columns;
      contest.offer(query.kind === 'best' ? column : 0, scores[at], ids[at]);
    }
  }
  const list = new PairList();
  for (let group = 0; group < contest.floors.length; group++) contest.forEach(group, list.add);
  return list.take();
}
