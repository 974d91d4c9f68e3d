import type { Verdict } from '../../review/review.js';
import type { PairKey, Project, Row } from './project.js';

export type Change =
  /** Replaces `count` rows from `at` on. */
  | { readonly kind: 'rows'; readonly at: number; readonly count: number; readonly rows: readonly Row[] }
  /** Without a verdict, the pair is undecided again. */
  | { readonly kind: 'decision'; readonly pair: PairKey; readonly verdict?: Verdict }
  | { readonly kind: 'threshold'; readonly threshold: number };

/** What one Undo takes back. Its first change shows where it happened. It has one change of rows at most. */
export interface Step {
  /** As a sentence without its full stop: "Merged two rows". */
  readonly label: string;
  readonly changes: readonly Change[];
}

export type Output = 'decisions' | 'memory';

/** An event in the work. The project as it began and its entries, in order, give the state. */
export type Entry =
  | { readonly kind: 'step'; readonly step: Step }
  | { readonly kind: 'undo' | 'redo' }
  /** The first rows of pairs. They go at the end, where they move no row that an earlier step names. */
  | { readonly kind: 'aligned'; readonly pairs: readonly PairKey[]; readonly rows: readonly Row[] }
  | { readonly kind: 'exported'; readonly output: Output };

interface Stack {
  /** Doing this step reverses the one that it is named for. */
  readonly step: Step;
  readonly serial: number;
  readonly below?: Stack;
}

export interface State {
  readonly project: Project;
  readonly undo?: Stack;
  readonly redo?: Stack;
  readonly stepCount: number;
  /** The serials of the steps that were done or undone since each output was last exported. */
  readonly unexported: Readonly<Record<Output, readonly number[]>>;
  /** Whether an export has held all the rows that the aligner gave. */
  readonly hasMemory: boolean;
}

export function replay(project: Project, entries: readonly Entry[]): State {
  return entries.reduce(advance, {
    project,
    stepCount: 0,
    unexported: { decisions: [], memory: [] },
    hasMemory: false,
  });
}

export function advance(state: State, entry: Entry): State {
  switch (entry.kind) {
    case 'step': {
      const [next, inverse] = perform(state, { step: entry.step, serial: state.stepCount });
      return {
        ...next,
        undo: { ...inverse, below: state.undo },
        redo: undefined,
        stepCount: state.stepCount + 1,
      };
    }
    case 'undo':
    case 'redo': {
      const top = state[entry.kind];
      if (top === undefined) return state;
      const opposite = entry.kind === 'undo' ? 'redo' : 'undo';
      const [next, inverse] = perform(state, top);
      return { ...next, [entry.kind]: top.below, [opposite]: { ...inverse, below: state[opposite] } };
    }
    case 'aligned': {
      const { project } = state;
      const known = new Set(project.aligned);
      const aligned = project.aligned.concat(entry.pairs.filter((pair) => !known.has(pair)));
      const rows = project.rows.concat(entry.rows.filter(({ pair }) => !known.has(pair)));
      return { ...state, project: { ...project, aligned, rows }, hasMemory: false };
    }
    case 'exported':
      return {
        ...state,
        unexported: { ...state.unexported, [entry.output]: [] },
        hasMemory: state.hasMemory || entry.output === 'memory',
      };
  }
}

function perform(state: State, { step, serial }: Stack): [State, Stack] {
  let { project } = state;
  const inverses = step.changes.map((change) => {
    const inverse = inverseOf(change, project);
    project = applied(change, project);
    return inverse;
  });
  const toggled = (serials: readonly number[]): number[] =>
    serials.includes(serial) ? serials.filter((other) => other !== serial) : [...serials, serial];
  const { decisions, memory } = state.unexported;
  const decides = step.changes.some(({ kind }) => kind === 'decision');
  return [
    {
      ...state,
      project,
      unexported: { decisions: decides ? toggled(decisions) : decisions, memory: toggled(memory) },
    },
    { step: { label: step.label, changes: inverses }, serial },
  ];
}

function applied(change: Change, project: Project): Project {
  switch (change.kind) {
    case 'rows': {
      const { rows } = project;
      return {
        ...project,
        rows: rows.slice(0, change.at).concat(change.rows, rows.slice(change.at + change.count)),
      };
    }
    case 'decision': {
      const { [change.pair]: _, ...others } = project.decisions;
      return {
        ...project,
        decisions: change.verdict ? { ...others, [change.pair]: change.verdict } : others,
      };
    }
    case 'threshold':
      return { ...project, threshold: change.threshold };
  }
}

function inverseOf(change: Change, project: Project): Change {
  switch (change.kind) {
    case 'rows':
      return {
        ...change,
        count: change.rows.length,
        rows: project.rows.slice(change.at, change.at + change.count),
      };
    case 'decision':
      return { ...change, verdict: project.decisions[change.pair] };
    case 'threshold':
      return { ...change, threshold: project.threshold };
  }
}
