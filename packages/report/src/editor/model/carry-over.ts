import { bothSides, SIDES } from '@isogloss/core';
import { counted } from '../parts/text.js';
import { advance, type Change, type Entry, replay, type State } from './history.js';
import { decide } from './pairing.js';
import { keyOf, type PairKey, type Project, pairOf, type Row } from './project.js';

export interface CarriedOver {
  readonly entries: readonly Entry[];
  /** Says what they carry, if anything. */
  readonly label?: string;
  /** How many decisions, and pairs with mended sentences, they carry. */
  readonly count: number;
  /** How many more have no place in the new project. */
  readonly lost: number;
}

/**
 * Brings into a page that was made again the decisions that were not exported, and all mended sentences, which no
 * export feeds back. Work is carried only between documents of the same id and text.
 */
export function carryOver(began: Project, earlier: State, next: Project, hasSentences: boolean): CarriedOver {
  const positions = bothSides((side) => new Map(next.documents[side].map(({ id }, at) => [id, at])));
  let lost = 0;
  const moved = (key: PairKey): PairKey[] => {
    const old = bothSides((side) => began.documents[side][pairOf(key)[side]]);
    const pair = bothSides((side) => positions[side].get(old[side].id) ?? -1);
    if (SIDES.every((side) => next.documents[side][pair[side]]?.text === old[side].text))
      return [keyOf(pair)];
    lost++;
    return [];
  };

  const { decisions, rows } = earlier.project;
  const changes: Change[] = [];
  let state = replay(next, []);
  const decided =
    earlier.unexported.decisions.length > 0 ? Object.keys({ ...began.decisions, ...decisions }) : [];
  for (const old of decided.filter((key) => decisions[key] !== began.decisions[key])) {
    for (const key of moved(old).filter((key) => state.project.decisions[key] !== decisions[old])) {
      const step = decide(state.project, pairOf(key), decisions[old]);
      state = advance(state, { kind: 'step', step });
      changes.push(...step.changes);
    }
  }

  const mended = new Map<PairKey, Row[]>();
  const byPair = groupedByPair(rows);
  for (const old of mendedPairs(earlier)) {
    if (!hasSentences) lost++;
    else
      for (const pair of moved(old))
        mended.set(
          pair,
          (byPair.get(old) ?? []).map((row) => ({ ...row, pair })),
        );
  }
  const parts = [
    ...(changes.length > 0 ? [counted(changes.length, 'decision')] : []),
    ...(mended.size > 0 ? [`the sentences of ${counted(mended.size, 'pair')}`] : []),
  ];
  const count = changes.length + mended.size;
  if (count === 0) return { entries: [], count, lost };

  const entries: Entry[] = [];
  if (mended.size > 0) {
    const merged = new Map([...groupedByPair(next.rows), ...mended]);
    const added = [...mended].filter(([pair]) => !next.aligned.includes(pair));
    const addedRows = added.flatMap(([, ofPair]) => ofPair);
    if (added.length > 0)
      entries.push({ kind: 'aligned', pairs: added.map(([pair]) => pair), rows: addedRows });
    changes.push({
      kind: 'rows',
      at: 0,
      count: next.rows.length + addedRows.length,
      rows: [...merged.values()].flat(),
    });
  }
  const label = `Carried over ${parts.join(' and ')} from the earlier page`;
  return { entries: [...entries, { kind: 'step', step: { label, changes } }], label, count, lost };
}

/** The pairs whose rows are not as they would be with every step undone. */
function mendedPairs(state: State): PairKey[] {
  let undone = state;
  while (undone.undo !== undefined) undone = advance(undone, { kind: 'undo' });
  const [before, after] = [undone, state].map(({ project }) => groupedByPair(project.rows));
  return state.project.aligned.filter(
    (pair) => JSON.stringify(before.get(pair)) !== JSON.stringify(after.get(pair)),
  );
}

function groupedByPair(rows: readonly Row[]): Map<PairKey, Row[]> {
  const groups = new Map<PairKey, Row[]>();
  for (const row of rows) {
    const group = groups.get(row.pair) ?? [];
    group.push(row);
    groups.set(row.pair, group);
  }
  return groups;
}
