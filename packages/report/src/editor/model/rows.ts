import { type Row, SURE } from './project.js';

export type Status = 'sure' | 'doubtful' | 'unlikely' | 'edited' | 'confirmed' | 'unpaired';

export function isBlank(text: string): boolean {
  return text.trim() === '';
}

export function statusOf(row: Row, threshold: number): Status {
  if (isBlank(row.source) || isBlank(row.target)) return 'unpaired';
  if (row.isConfirmed) return 'confirmed';
  if (row.doubt !== undefined) return 'unlikely';
  if (row.score === undefined) return 'edited';
  if (row.score < threshold) return 'unlikely';
  return row.score < SURE ? 'doubtful' : 'sure';
}

/** Where the rows of the pair of documents that holds row `at` end. */
export function endOfPair(rows: readonly Row[], at: number): number {
  let end = at + 1;
  while (rows[end]?.pair === rows[at].pair) end++;
  return end;
}
