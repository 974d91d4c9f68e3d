import type { PhraseTable } from '@isogloss/core';
import type { Move, Option } from '../search/scorer.js';

// Features that an option has by itself, whatever stands around it.

/** For an entry of the phrase table. A word that has no entry counts as 0. */
const TABLE_FEATURES = {
  targetGivenSource: (table, entry) => Math.log(table.targetGivenSource[entry]),
  sourceGivenTarget: (table, entry) => Math.log(table.sourceGivenTarget[entry]),
  lexicalTargetGivenSource: (table, entry) => Math.log(table.lexicalTargetGivenSource[entry]),
  lexicalSourceGivenTarget: (table, entry) => Math.log(table.lexicalSourceGivenTarget[entry]),
  rarity: (table, entry) => 1 / table.counts[entry],
  droppedWords: (table, entry) => unlinked(table, entry, 'source'),
  addedWords: (table, entry) => unlinked(table, entry, 'target'),
  movesEarlier: (table, entry) => logit(table.movesEarlier[entry]),
  movesLater: (table, entry) => logit(table.movesLater[entry]),
} satisfies Record<string, (table: PhraseTable, entry: number) => number>;

const COUNTS = {
  words: (option) => option.words.length,
  phrases: () => 1,
  fallbacks: (option) => Number(option.entry < 0),
  swaps: (_, move) => Number(move === 'earlier'),
  swappedWords: (option, move) => (move === 'straight' ? 0 : option.to - option.from),
} satisfies Record<string, (option: Option, move: Move) => number>;

export type LocalName = keyof typeof TABLE_FEATURES | keyof typeof COUNTS;

export const LOCAL_NAMES = [...Object.keys(TABLE_FEATURES), ...Object.keys(COUNTS)] as LocalName[];

export type LocalFeature = {
  readonly name: LocalName;
  /** For a feature from the phrase table, its value for each entry of the phrase book. */
  readonly values?: Float32Array;
};

/** Roughly the log-odds that any phrase moves, for a word of which nothing is known. */
const UNKNOWN_MOVE = -3;

export function fitLocalFeature(name: LocalName, table: PhraseTable, kept: Int32Array): LocalFeature {
  if (name in COUNTS) return { name };
  const measure = TABLE_FEATURES[name as keyof typeof TABLE_FEATURES];
  return { name, values: new Float32Array(kept.length).map((_, entry) => measure(table, kept[entry])) };
}

export function openLocalFeature({ name, values }: LocalFeature): (option: Option, move: Move) => number {
  if (values === undefined) return COUNTS[name as keyof typeof COUNTS];
  if (name !== 'movesEarlier' && name !== 'movesLater') return ({ entry }) => (entry < 0 ? 0 : values[entry]);
  const counted: Move = name === 'movesEarlier' ? 'earlier' : 'later';
  return ({ entry }, move) => {
    if (move !== counted) return 0;
    return entry < 0 ? UNKNOWN_MOVE : values[entry];
  };
}

function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

function unlinked(table: PhraseTable, entry: number, side: 'source' | 'target'): number {
  const { offsets, [side]: positions } = table.links;
  let linked = 0;
  for (let k = offsets[entry]; k < offsets[entry + 1]; k++) {
    if (positions.indexOf(positions[k], offsets[entry]) === k) linked++;
  }
  return table[side].offsets[entry + 1] - table[side].offsets[entry] - linked;
}
