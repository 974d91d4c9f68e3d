import type { Sides, Table, TableRow } from '@isogloss/core';
import type { Segment } from './align-segments.js';

/** For `writeTable`: as TMX, two parallel files, JSON Lines or TSV. */
export function segmentTable(segments: Iterable<Segment>, languages: Sides<string>): Table {
  function* rows(): Generator<TableRow> {
    for (const { ids, source, target, score } of segments)
      yield { source_id: ids.source, target_id: ids.target, source, target, score: Number(score.toFixed(6)) };
  }
  return { columns: ['source_id', 'target_id', 'source', 'target', 'score'], languages, rows: rows() };
}
