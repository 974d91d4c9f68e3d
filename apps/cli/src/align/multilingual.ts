import type { Table, TableRow } from '@isogloss/core';
import { languageColumn } from '@isogloss/formats';
import { align, type Match, type Segment } from '@isogloss/pipeline';
import { type Invocation, rounded } from '../invocation.js';
import type { Collections } from './collections.js';
import type { Request } from './request.js';
import { segmentsOf } from './whole.js';

/** Aligns each language with the first, and writes a row for each of its documents or sentences that has a mate. */
export async function alignMultilingual(
  invocation: Invocation,
  { languages: [source, ...targets], documents: [sources, ...others] }: Collections,
  requestFor: (target: string) => Promise<Request>,
): Promise<void> {
  const matches: (readonly Match[])[] = [];
  const segments: Segment[][] = [];
  for (const [index, target] of targets.entries()) {
    const request = await requestFor(target);
    const alignment = await align(sources, others[index], request.options);
    matches.push(alignment.matches);
    if (request.flags.segments) segments.push(await segmentsOf(invocation, request, alignment));
  }
  const order = new Map(sources.map(({ id }, index) => [id, index]));
  await invocation.write(
    segments.length > 0
      ? unitTable(segments, source, targets, order)
      : documentTable(matches, source, targets),
  );
}

function documentTable(
  matches: readonly (readonly Match[])[],
  source: string,
  targets: readonly string[],
): Table {
  const rows = new Map<string, TableRow>();
  for (const [index, language] of targets.entries()) {
    for (const {
      source: { id },
      target,
      score,
    } of matches[index]) {
      const row = rows.get(id) ?? { [`${source}_id`]: id };
      rows.set(id, { ...row, [`${language}_id`]: target.id, [`${language}_score`]: rounded(score) });
    }
  }
  const columns = [`${source}_id`, ...targets.flatMap((language) => [`${language}_id`, `${language}_score`])];
  return { columns, rows: [...rows.values()] };
}

/**
 * Pairs that share their stretch of the source are one unit, whose score is the lowest of theirs. Where one language
 * joins two sentences and another does not, each keeps units of its own.
 */
function unitTable(
  segments: readonly (readonly Segment[])[],
  source: string,
  targets: readonly string[],
  order: ReadonlyMap<string, number>,
): Table {
  const columns = ['target', ...targets.slice(1).map(languageColumn)];
  const units = new Map<
    string,
    { first: Segment; score: number; texts: Record<string, string | undefined> }
  >();
  for (const [index, column] of columns.entries()) {
    for (const segment of segments[index]) {
      const key = `${segment.starts.source}:${segment.source.length}:${segment.ids.source}`;
      const unit = units.get(key) ?? { first: segment, score: 1, texts: {} };
      unit.texts[column] = segment.target;
      unit.texts[`${column}.markup`] = segment.markup?.target;
      units.set(key, { ...unit, score: Math.min(unit.score, segment.score) });
    }
  }
  const rankOf = ({ ids }: Segment): number => order.get(ids.source) ?? 0;
  const rows = [...units.values()]
    .sort(({ first: a }, { first: b }) => rankOf(a) - rankOf(b) || a.starts.source - b.starts.source)
    .map(({ first, score, texts }) => ({
      source_id: first.ids.source,
      source: first.source,
      'source.markup': first.markup?.source,
      ...texts,
      score: rounded(score),
    }));
  const languages = { source, target: targets[0] };
  const hasMarkup = segments.some((own) => own.some(({ markup }) => markup !== undefined));
  const markup = hasMarkup ? ['source', ...columns].map((column) => `${column}.markup`) : [];
  return {
    columns: ['source_id', 'source', ...columns, 'score', ...markup],
    languages,
    isMemory: true,
    rows,
  };
}
