import {
  bothSides,
  type Context,
  type Document,
  hashText,
  type Link,
  SIDES,
  type Side,
  type Sides,
} from '@isogloss/core';
import { spansGroups } from '../align/groups.js';
import { noteIgnored, type Review, resolveReview } from '../align/review.js';
import { type DocumentInput, ensureMany, type Many, toDocument } from '../inputs/documents.js';
import { compareText, DiskSorter } from '../jobs/disk-sorter.js';

export type Decision = Sides<string> & { readonly decision?: string };

/** The documents that may be paired with each other. Each side is in the order of its ids. */
export type Group = Sides<readonly Document[]> & {
  readonly name: string;
  /** The decisions on its documents. */
  readonly reviewed: readonly Decision[];
  /** Where each document was in its input, from 0. */
  readonly positions: Sides<readonly number[]>;
  /** How many documents were left out for having the id of an earlier one. */
  readonly repeatedIds: number;
};

type Entry = {
  readonly rank: number;
  readonly group: string;
  readonly side: Side;
  readonly position: number;
  readonly document: Document;
};

/** Two collections on disk, from which one group at a time comes back. Groups are in the order of a hash, so the first are a fair sample. */
export class Groups {
  readonly #sorter: DiskSorter<Entry>;
  readonly #reviewed = new Map<string, Link[]>();
  documents = 0;

  constructor(folder: string) {
    this.#sorter = new DiskSorter<Entry>(folder, {
      compare: (a, b) =>
        a.rank - b.rank ||
        compareText(a.group, b.group) ||
        compareText(a.document.id, b.document.id) ||
        a.position - b.position,
      sizeOf: ({ document: { id, text, vector } }) => 2 * id.length + text.length + 4 * (vector?.length ?? 0),
    });
  }

  async read(
    inputs: Sides<Many<DocumentInput>>,
    reviewed: Many<Link>,
    { seed, note }: Context,
  ): Promise<void> {
    const links: Link[] = [];
    for await (const link of reviewed) {
      links.push(link);
      this.#reviewed.set(link.source, [...(this.#reviewed.get(link.source) ?? []), link]);
    }
    const homes = bothSides((side) => new Map(links.map((link) => [link[side], new Set<string>()])));
    for (const side of SIDES) {
      ensureMany(inputs[side], 'documents');
      let count = 0;
      for await (const input of inputs[side]) {
        const { group = '', position = count, ...document } = toDocument(input, String(count + 1));
        count++;
        this.#sorter.add({ rank: hashText(group, seed), group, side, position, document });
        homes[side].get(document.id)?.add(group);
        this.documents++;
      }
    }
    noteIgnored(checkReview(links, homes), note);
  }

  *[Symbol.iterator](): Generator<Group> {
    let entries: Entry[] = [];
    for (const entry of this.#sorter.sorted()) {
      if (entries.length > 0 && entries[0].group !== entry.group) {
        yield this.#groupOf(entries);
        entries = [];
      }
      entries.push(entry);
    }
    if (entries.length > 0) yield this.#groupOf(entries);
  }

  close(): void {
    this.#sorter.close();
  }

  #groupOf(entries: readonly Entry[]): Group {
    // A crawl may have fetched an address twice, into two files. The first is kept.
    const kept = bothSides((side) =>
      entries
        .filter((entry) => entry.side === side)
        .filter(({ document }, at, all) => document.id !== all[at - 1]?.document.id),
    );
    const documents = bothSides((side) => kept[side].map(({ document }) => document));
    const targets = new Set(documents.target.map(({ id }) => id));
    return {
      name: entries[0].group,
      ...documents,
      reviewed: documents.source
        .flatMap(({ id }) => this.#reviewed.get(id) ?? [])
        .filter(({ target }) => targets.has(target))
        .map(({ source, target, decision }) => ({ source, target, decision })),
      positions: bothSides((side) => kept[side].map(({ position }) => position)),
      repeatedIds: entries.length - kept.source.length - kept.target.length,
    };
  }
}

/** `homes` has the groups of each id that the review names. No group would list a pair that spans two. */
function checkReview(links: readonly Link[], homes: Sides<ReadonlyMap<string, ReadonlySet<string>>>): Review {
  const found = bothSides((side) =>
    [...homes[side]].flatMap(([id, groups]) => (groups.size > 0 ? [{ id, text: '' }] : [])),
  );
  const review = resolveReview(links, found);
  for (const pair of review.accepted) {
    const [ofSource, ofTarget] = SIDES.map((side) => [...(homes[side].get(pair[side].id) ?? [])]);
    if (ofSource.some((group) => ofTarget.includes(group))) continue;
    throw spansGroups(
      bothSides((side) => pair[side].id),
      { source: ofSource[0], target: ofTarget[0] },
    );
  }
  return review;
}
