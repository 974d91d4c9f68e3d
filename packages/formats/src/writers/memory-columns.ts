import type { Table } from '@isogloss/core';
import { type Column, columnNamed } from '../memories/columns.js';

/** What each column means to a format of memories, with the two sides first. */
export function memoryColumns({ columns, isMemory }: Table): Map<string, Column> {
  const meaningOf = (header: string): Column =>
    isMemory || /^(source|target)(\.markup)?$/.test(header)
      ? columnNamed(header)
      : { kind: 'property', name: `x-${header}` };
  return new Map(['source', 'target', ...columns].map((header) => [header, meaningOf(header)]));
}
