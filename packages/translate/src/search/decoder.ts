import { PriorityQueue } from '@isogloss/linalg';
import type { Move, Option, Scored, Scorer, Step } from './scorer.js';

export interface Hypothesis<State extends Scored = Scored> {
  readonly state: State;
  /** The last step, and the hypothesis that it extends. The empty hypothesis has neither. */
  readonly step?: Step;
  readonly previous?: Hypothesis<State>;
  /** Worse hypotheses with the same key, which can stand in for this one. */
  rivals?: Hypothesis<State>[];
}

/** Hypotheses by rank, about the best first, each made only when it is asked for. */
type Ranking<State extends Scored> = (rank: number) => Hypothesis<State> | undefined;

/** All the ways to follow one of some hypotheses with one of a span's options. */
interface Grid<State extends Scored> {
  readonly hypotheses: Ranking<State>;
  readonly options: readonly Option[];
  readonly move: Move;
}

export interface SearchSettings {
  readonly beam: number;
  readonly swaps: boolean;
}

/** Many candidates merge, so a stack looks at this many for each that it may keep. */
const CANDIDATES_PER_PLACE = 2;

/**
 * The pre-image search: a stack beam decoder in which only adjacent phrases may swap, so that stack k
 * holds translations of exactly the first k source words. Returns the last stack, the best first.
 * `options[to]` lists the spans that end before word `to`, each as its options; every word needs one.
 */
export function decode<State extends Scored>(
  options: readonly (readonly (readonly Option[])[])[],
  scorer: Scorer<State>,
  { beam, swaps }: SearchSettings,
): Hypothesis<State>[] {
  const spans = options.map((ending) => ending.map((span) => bestOptionsFirst(span, scorer)));
  const stacks: Hypothesis<State>[][] = [[{ state: scorer.start }]];
  const stackBefore =
    ([{ from }]: readonly Option[]): Ranking<State> =>
    (rank) =>
      stacks[from][rank];

  for (let covered = 1; covered < spans.length; covered++) {
    const grids: Grid<State>[] = [];
    for (const last of spans[covered]) {
      grids.push({ hypotheses: stackBefore(last), options: last, move: 'straight' });
      for (const skipped of swaps ? spans[last[0].from] : []) {
        const jump: Grid<State> = { hypotheses: stackBefore(skipped), options: last, move: 'earlier' };
        grids.push({ hypotheses: explore([jump], scorer, covered, false), options: skipped, move: 'later' });
      }
    }
    stacks.push(fillStack(explore(grids, scorer, covered, covered === spans.length - 1), beam));
  }
  return stacks[spans.length - 1];
}

function bestOptionsFirst(options: readonly Option[], scorer: Scorer): Option[] {
  return options
    .map((option) => ({ option, worth: scorer.estimate(option) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ option }) => option);
}

/** Cube pruning (Chiang 2007): from the best corner of each grid, always go on from the best cell so far. */
function explore<State extends Scored>(
  grids: readonly Grid<State>[],
  scorer: Scorer<State>,
  covered: number,
  isLast: boolean,
): Ranking<State> {
  type Cell = {
    score: number;
    hypothesis: Hypothesis<State>;
    grid: Grid<State>;
    row: number;
    column: number;
  };
  const frontier = new PriorityQueue<Cell>();
  const reach = (grid: Grid<State>, row: number, column: number): void => {
    const previous = grid.hypotheses(row);
    if (previous === undefined || column === grid.options.length) return;
    const step = { option: grid.options[column], move: grid.move };
    const extended = scorer.extend(previous.state, step.option, step.move, covered);
    const state = isLast ? scorer.finish(extended) : extended;
    const cell = {
      score: state.score,
      hypothesis: { state, step, previous, rivals: undefined },
      grid,
      row,
      column,
    };
    frontier.push(-cell.score, cell);
  };
  for (const grid of grids) reach(grid, 0, 0);

  const taken: Cell[] = [];
  return (rank) => {
    while (taken.length <= rank) {
      const last = taken.at(-1);
      if (last !== undefined) {
        reach(last.grid, last.row, last.column + 1);
        if (last.column === 0) reach(last.grid, last.row + 1, 0);
      }
      const next = frontier.pop();
      if (next === undefined) return undefined;
      taken.push(next);
    }
    return taken[rank].hypothesis;
  };
}

function fillStack<State extends Scored>(ranking: Ranking<State>, beam: number): Hypothesis<State>[] {
  const candidates: Hypothesis<State>[] = [];
  while (candidates.length < CANDIDATES_PER_PLACE * beam) {
    const candidate = ranking(candidates.length);
    if (candidate === undefined) break;
    candidates.push(candidate);
  }
  const byKey = new Map<number, Hypothesis<State>>();
  for (const candidate of candidates.sort((a, b) => b.state.score - a.state.score)) {
    const winner = byKey.get(candidate.state.key);
    if (winner !== undefined) {
      winner.rivals ??= [];
      winner.rivals.push(candidate);
    } else if (byKey.size < beam) byKey.set(candidate.state.key, candidate);
  }
  return [...byKey.values()];
}
