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
  /** For each original's row, the documents of its family as given, also those that have no row. */
  readonly families: readonly (readonly Document[])[];
}

export function poolOf(pages: readonly Page[]): Pool {
  const byOriginal = new Map<Document, Page[]>();
  for (const page of pages) {
    const original = page.repeats?.original ?? page.given;
    const family = byOriginal.get(original) ?? [];
    byOriginal.set(original, family);
    family.push(page);
  }
  const families = sortByKey([...byOriginal.values()], ([first]) => contentKey(first.content));
  const rows = [
    ...families.map(([page], original) => ({ page, original })),
    ...families.flatMap((family, original) =>
      fewCopies(family)
        .slice(1)
        .map((page) => ({ page, original })),
    ),
  ];
  return {
    documents: rows.map(({ page }) => page.content),
    given: rows.map(({ page }) => page.given),
    originals: Int32Array.from(rows, ({ original }) => original),
    distinct: families.length,
    families: families.map((family) => family.map(({ given }) => given)),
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
