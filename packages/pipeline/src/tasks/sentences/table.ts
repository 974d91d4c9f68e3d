import { SIDES, type Sides, type Table, type TableRow } from '@isogloss/core';
import type { Segment } from './align-segments.js';

const PLACES = SIDES.flatMap((side) =>
  ['start', 'end', 'first_sentence', 'last_sentence'].map((key) => `${side}_${key}`),
);

/** For `writeTable`: as TMX, two parallel files, JSON Lines, TSV or a ladder. */
export function segmentTable(segments: Iterable<Segment>, languages: Sides<string>): Table {
  function* rows(): Generator<TableRow> {
    for (const { ids, source, target, score, starts, ends, sentences, markup } of segments) {
      const places = SIDES.flatMap((side) => [
        starts[side],
        ends?.[side],
        sentences?.[side][0],
        sentences?.[side].at(-1),
      ]);
      yield {
        source_id: ids.source,
        target_id: ids.target,
        source,
        target,
        score: Number(score.toFixed(6)),
        ...(markup && { 'source.markup': markup.source, 'target.markup': markup.target }),
        ...Object.fromEntries(PLACES.map((key, at) => [key, places[at]])),
      };
    }
  }
  return {
    columns: ['source_id', 'target_id', 'source', 'target', 'score'],
    details: PLACES,
    languages,
    rows: rows(),
  };
}
