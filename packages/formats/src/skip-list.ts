import type { Skipped } from './input/options.js';
import { writeTable } from './write-table.js';

export interface SkipList {
  /** Pass this as the option `onSkip` of any number of readings. */
  add(skipped: Skipped): void;
  /** Writes the table `file line reason`, if anything was skipped, and returns how many were. */
  save(): Promise<number>;
}

export function createSkipList(output: string): SkipList {
  // A file may be read twice, as the sources and as the targets.
  const rows = new Map<string, Skipped>();
  return {
    add: (skipped) => void rows.set(`${skipped.line} ${skipped.file} ${skipped.reason}`, skipped),
    async save() {
      const listed = Array.from(rows.values(), (skipped) => ({ ...skipped }));
      if (rows.size > 0) await writeTable({ columns: ['file', 'line', 'reason'], rows: listed }, { output });
      return rows.size;
    },
  };
}
