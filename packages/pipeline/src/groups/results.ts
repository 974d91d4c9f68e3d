import { bothSides, type Sides } from '@isogloss/core';
import { repeatKey } from '@isogloss/segments';
import type { Duplicate } from '../align/alignment.js';
import { compareText, DiskSorter } from '../jobs/disk-sorter.js';
import type { Segment } from '../tasks/sentences/align-segments.js';
import type { GroupResult } from './group-job.js';
import type { Group } from './groups.js';

/** A document without its text. `position` is where it was in its input, from 0. */
export type Reference = { readonly id: string; readonly url?: string; readonly position: number };

export type GroupMatch = Sides<Reference> & { readonly group: string; readonly score: number };

/** An item, and where it is in its group's result. */
type Placed<T> = { readonly group: string; readonly at: number; readonly item: T };

const inGroupOrder = (a: Placed<unknown>, b: Placed<unknown>): number =>
  compareText(a.group, b.group) || a.at - b.at;
const segmentSize = ({ item: { source, target, ids } }: Placed<Segment>): number =>
  source.length + target.length + ids.source.length + ids.target.length;

/** The results of all groups, on disk. The order in which the groups finish does not show. */
export class Results {
  readonly #matches: DiskSorter<Placed<GroupMatch>>;
  readonly #segments: DiskSorter<Placed<Segment>>;
  readonly #duplicates: DiskSorter<Placed<Duplicate>>;
  /** Where segments wait if repeats are dropped: sorted by their text, so that repeats meet. */
  readonly #byText: DiskSorter<Placed<Segment> & { readonly key: string }> | undefined;

  constructor(folder: string, dropRepeats: boolean) {
    this.#matches = new DiskSorter(folder, {
      compare: (a, b) => b.item.score - a.item.score || inGroupOrder(a, b),
      sizeOf: ({ item }) => 3 * (item.source.id.length + item.target.id.length),
    });
    this.#segments = new DiskSorter<Placed<Segment>>(folder, { compare: inGroupOrder, sizeOf: segmentSize });
    this.#duplicates = new DiskSorter<Placed<Duplicate>>(folder, {
      compare: inGroupOrder,
      sizeOf: ({ item }) => item.id.length + item.original.length,
    });
    this.#byText = dropRepeats
      ? new DiskSorter(folder, {
          compare: (a, b) => compareText(a.key, b.key) || inGroupOrder(a, b),
          sizeOf: (placed) => 2 * segmentSize(placed),
        })
      : undefined;
  }

  add(members: Group, { matches, segments, duplicates }: GroupResult): void {
    const group = members.name;
    for (const [at, match] of matches.entries()) {
      const references = bothSides((side) => {
        const { id, url } = members[side][match[side]];
        return { id, url, position: members.positions[side][match[side]] };
      });
      this.#matches.add({ group, at, item: { group, ...references, score: match.score } });
    }
    for (const [at, item] of segments.entries()) {
      if (this.#byText === undefined || item.source === '' || item.target === '')
        this.#segments.add({ group, at, item });
      else this.#byText.add({ group, at, item, key: repeatKey(item) });
    }
    for (const [at, item] of duplicates.entries()) this.#duplicates.add({ group, at, item });
  }

  /** To be called once all groups are in. */
  finish(): void {
    let previous: string | undefined;
    for (const { key, ...placed } of this.#byText?.sorted() ?? []) {
      if (key !== previous) this.#segments.add(placed);
      previous = key;
    }
    this.#byText?.close();
  }

  matches(): Iterable<GroupMatch> {
    return itemsOf(this.#matches);
  }

  segments(): Iterable<Segment> {
    return itemsOf(this.#segments);
  }

  duplicates(): Iterable<Duplicate> {
    return itemsOf(this.#duplicates);
  }

  close(): void {
    for (const sorter of [this.#matches, this.#segments, this.#duplicates, this.#byText]) sorter?.close();
  }
}

function* itemsOf<T>(sorter: DiskSorter<Placed<T>>): Generator<T> {
  for (const { item } of sorter.sorted()) yield item;
}
