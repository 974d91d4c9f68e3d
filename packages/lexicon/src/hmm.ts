import { bothSides, type Context, SIDES, type Sides, type Task, type Tokens } from '@isogloss/core';
import { linkPosteriors } from './forward-backward.js';
import { countOf, wordsOf } from './sentences.js';
import { cellOf, reestimate, type WordTable, zeroCounts } from './word-table.js';

/** An HMM for each direction. As in the table, a side names the words that are generated. */
export interface Hmm {
  readonly table: WordTable;
  readonly jumps: Sides<Float64Array>;
}

export interface HmmInput extends Hmm {
  readonly pairs: Sides<Pick<Tokens, 'ids' | 'offsets'>>;
}

interface BlockCounts {
  readonly cells: Int32Array;
  readonly counts: Float32Array;
  /** For each word of the block in turn, the probability that it has no link. */
  readonly alone: Sides<Float32Array>;
  readonly jumps: Sides<Float64Array>;
}

const PAIRS_PER_BLOCK = 500;
const NEGLIGIBLE = 1e-5;

/**
 * Trains both directions to agree (Liang et al. 2006): a link counts by the product of its two
 * posteriors. That keeps a rare word from collecting all that is unexplained around it.
 * It starts from `table`, and updates it in place.
 */
export function fitHmm(pairs: Sides<Tokens>, table: WordTable, iterations: number, context: Context): Hmm {
  const reach = 1 + Math.max(longest(pairs.source), longest(pairs.target));
  let jumps = bothSides(() =>
    Float64Array.from({ length: 2 * reach + 1 }, (_, k) => 1 / (1 + Math.abs(k - reach - 1))),
  );
  for (let iteration = 1; iteration <= iterations; iteration++) {
    const blocks = mapPairs(countLinksTask, { table, jumps }, pairs, context);
    const counts = zeroCounts(table);
    jumps = bothSides(() => new Float64Array(2 * reach + 1).fill(1));
    for (const side of SIDES) {
      let position = 0;
      for (const block of blocks) {
        for (let k = 0; k < block.cells.length; k++) counts.paired[side][block.cells[k]] += block.counts[k];
        for (const count of block.alone[side]) counts.alone[side][pairs[side].ids[position++]] += count;
        for (const [jump, count] of block.jumps[side].entries()) jumps[side][jump] += count;
      }
    }
    reestimate(table, counts);
    context.progress('HMM alignment', iteration, iterations);
  }
  return { table, jumps };
}

function longest({ offsets }: Tokens): number {
  return offsets.reduce((most, end, d) => Math.max(most, end - (offsets[d - 1] ?? 0)), 0);
}

/** Runs a task on each block of pairs. The terms stay behind, since workers would have to copy them. */
export function mapPairs<Output>(
  task: Task<HmmInput, Output>,
  hmm: Hmm,
  pairs: Sides<Tokens>,
  context: Context,
): Output[] {
  const input = {
    ...hmm,
    pairs: bothSides((side) => ({ ids: pairs[side].ids, offsets: pairs[side].offsets })),
  };
  return context.team.map(task, input, Math.ceil(countOf(pairs.source) / PAIRS_PER_BLOCK));
}

export function* pairsInBlock({ pairs }: HmmInput, block: number): Generator<Sides<Int32Array>> {
  const end = Math.min(countOf(pairs.source), (block + 1) * PAIRS_PER_BLOCK);
  for (let d = block * PAIRS_PER_BLOCK; d < end; d++) yield bothSides((side) => wordsOf(pairs[side], d));
}

/**
 * For I source and J target words: their I × J cells, and each side's posteriors, which are
 * I × (J + 1) for the source and J × (I + 1) for the target, with NULL first.
 */
export function analysePair(
  { table, jumps }: Hmm,
  { source, target }: Sides<Int32Array>,
  jumpCounts: Sides<Float64Array>,
): { cells: Int32Array; posteriors: Sides<Float64Array> } {
  const [rows, columns] = [source.length, target.length];
  const cells = new Int32Array(rows * columns);
  const emissions = {
    source: new Float64Array(rows * (columns + 1)),
    target: new Float64Array(columns * (rows + 1)),
  };
  for (let j = 0; j < columns; j++) emissions.target[j * (rows + 1)] = table.alone.target[target[j]];
  for (let i = 0; i < rows; i++) {
    emissions.source[i * (columns + 1)] = table.alone.source[source[i]];
    for (let j = 0; j < columns; j++) {
      const cell = cellOf(table, source[i], target[j]);
      cells[i * columns + j] = cell;
      emissions.source[i * (columns + 1) + j + 1] = table.paired.source[cell];
      emissions.target[j * (rows + 1) + i + 1] = table.paired.target[cell];
    }
  }
  const given = { source: columns, target: rows };
  const posteriors = bothSides((side) =>
    linkPosteriors({ given: given[side], emissions: emissions[side], jumps: jumps[side] }, jumpCounts[side]),
  );
  return { cells, posteriors };
}

export const countLinksTask: Task<HmmInput, BlockCounts> = {
  module: import.meta.url,
  name: 'countLinksTask',
  open: (input) => (block) => {
    const jumps = bothSides((side) => new Float64Array(input.jumps[side].length));
    const alone = bothSides((): number[] => []);
    const [linked, counts]: number[][] = [[], []];
    for (const pair of pairsInBlock(input, block)) {
      const { cells, posteriors } = analysePair(input, pair, jumps);
      const [rows, columns] = [pair.source.length, pair.target.length];
      const [firstRow, firstColumn] = [alone.source.length, alone.target.length];
      for (let i = 0; i < rows; i++) alone.source.push(posteriors.source[i * (columns + 1)]);
      for (let j = 0; j < columns; j++) alone.target.push(posteriors.target[j * (rows + 1)]);
      for (let i = 0; i < rows; i++) {
        for (let j = 0; j < columns; j++) {
          const ofSource = posteriors.source[i * (columns + 1) + j + 1];
          const ofTarget = posteriors.target[j * (rows + 1) + i + 1];
          // A word is alone only if the other direction does not link it either.
          alone.source[firstRow + i] *= Math.max(0, 1 - ofTarget);
          alone.target[firstColumn + j] *= Math.max(0, 1 - ofSource);
          if (ofSource * ofTarget < NEGLIGIBLE) continue;
          linked.push(cells[i * columns + j]);
          counts.push(ofSource * ofTarget);
        }
      }
    }
    return {
      cells: Int32Array.from(linked),
      counts: Float32Array.from(counts),
      alone: bothSides((side) => Float32Array.from(alone[side])),
      jumps,
    };
  },
};
