import type { Sides, Table, TableRow } from '@isogloss/core';
import type { Duplicate } from './alignment.js';

type Named = { readonly id: string; readonly url?: string; readonly position?: number };

/** For `writeTable`. WMT16's format takes the addresses where there are any, and bitextor's needs the positions. */
export function matchTable(
  matches: Iterable<Sides<Named> & { readonly score: number }>,
  languages: Sides<string>,
): Table {
  function* rows(): Generator<TableRow> {
    for (const { source, target, score } of matches) {
      yield {
        source_id: source.id,
        target_id: target.id,
        score: Number(score.toFixed(6)),
        source_url: source.url,
        target_url: target.url,
        source_index: source.position,
        target_index: target.position,
      };
    }
  }
  return { columns: ['source_id', 'target_id', 'score'], languages, rows: rows() };
}

export function duplicateTable(duplicates: Iterable<Duplicate>): Table {
  function* rows(): Generator<TableRow> {
    for (const duplicate of duplicates)
      yield { ...duplicate, similarity: Number(duplicate.similarity.toFixed(3)) };
  }
  return { columns: ['side', 'id', 'original', 'similarity'], rows: rows() };
}
