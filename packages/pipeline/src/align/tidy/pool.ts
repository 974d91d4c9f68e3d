import { CANDIDATES_PER_SOURCE } from '@isogloss/alignment';
import type { Document, Side } from '@isogloss/core';
import { contentKey, sortByKey } from '../../inputs/documents.js';
import type { Duplicate } from '../alignment.js';
import type { Page } from './pages.js';

/** More copies of one text would fill a source's candidates. The others follow their family's pair. */
const MOST_COPIES = CANDIDATES_PER_SOURCE / 4;

/** One side of a job, by row. Originals come first, in content order, so that the first rows are a fair sample. */
export interface Pool {
  /** Without boilerplate. */
  readonly documents: readonly Document[];
  readonly given: readonly Document[];
  /** For each row, that of the document which it nearly repeats, or its own. */
  readonly originals: Int32Array;
  /** How many rows are originals. */
  readonly distinct: number;
  /** For each original's row that has near-duplicates, all of its family as given, also those that have no row. */
  readonly families: ReadonlyMap<number, readonly Document[]>;
}

export function poolOf(pages: readonly Page[]): Pool {
  const repeated = new Set(pages.flatMap(({ repeats }) => repeats?.original ?? []));
  const byOriginal = new Map<Document, Page[]>();
  const familyOf = (page: Page): Page[] | undefined => byOriginal.get(page.repeats?.original ?? page.given);
  const firsts: Page[] = [];
  for (const page of pages) {
    const [original, family] = [page.repeats?.original ?? page.given, familyOf(page)];
    if (family === undefined) firsts.push(page);
    else family.push(page);
    if (family === undefined && repeated.has(original)) byOriginal.set(original, [page]);
  }
  const rows = sortByKey(firsts, ({ content }) => contentKey(content));
  const originals = [...rows.keys()];
  const families = new Map<number, Document[]>();
  for (let original = 0; original < firsts.length; original++) {
    const family = familyOf(rows[original]);
    if (family === undefined) continue;
    families.set(
      original,
      family.map(({ given }) => given),
    );
    for (const page of fewCopies(family).slice(1)) {
      rows.push(page);
      originals.push(original);
    }
  }
  return {
    documents: rows.map(({ content }) => content),
    given: rows.map(({ given }) => given),
    originals: Int32Array.from(originals),
    distinct: firsts.length,
    families,
  };
}

function fewCopies(family: readonly Page[]): Page[] {
  const copies = new Map<string, number>();
  return family.filter(({ content: { text } }) => {
    const count = 1 + (copies.get(text) ?? 0);
    copies.set(text, count);
    return count <= MOST_COPIES;
  });
}

export function duplicatesAmong(pages: readonly Page[], side: Side): Duplicate[] {
  return pages
    .flatMap(({ given: { id }, repeats }) =>
      repeats === undefined
        ? []
        : [{ side, id, original: repeats.original.id, similarity: repeats.similarity }],
    )
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}
