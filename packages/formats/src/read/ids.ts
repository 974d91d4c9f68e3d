import { describePlace, type Place } from '@isogloss/core';
import type { Tally } from '../input/tally.js';
import { quoted } from '../printable.js';

/** A Map holds fewer than 2²⁴ keys. */
const KEYS_PER_MAP = 1 << 23;

/** Gives each record its id, and rejects one whose id is taken. */
export class Ids {
  readonly #tally: Tally;
  /** A line number stands for that line of the first file, which saves an object for each id. */
  readonly #places = [new Map<string, Place | number>()];
  #firstFile: string | undefined;
  /** Records up to this number came before any id of the user's, and need not be remembered. */
  #numbered = 0;

  constructor(tally: Tally) {
    this.#tally = tally;
  }

  /** Nothing, if the record has been rejected. */
  claim(own: string | undefined, number: number, place: Place): string | undefined {
    if (own === undefined && this.#places[0].size === 0) {
      this.#numbered = number;
      return String(number);
    }
    // Joining and cutting makes a copy. A slice of a line would keep the whole line in memory.
    const id = ` ${own ?? number}`.slice(1);
    this.#firstFile ??= place.file;
    const earlier = this.#earlier(id);
    if (earlier !== undefined) {
      const remedy = 'Give each its own id, or pass --on-error skip to keep the first.';
      this.#tally.reject(place, `The id ${quoted(id)} is already that of ${earlier}.`, remedy);
      return undefined;
    }
    if (this.#places[0].size === KEYS_PER_MAP) this.#places.unshift(new Map());
    this.#places[0].set(id, place.file === this.#firstFile ? (place.line ?? place) : place);
    return id;
  }

  #earlier(id: string): string | undefined {
    if (/^[1-9]\d*$/.test(id) && Number(id) <= this.#numbered)
      return `record ${id}, which has its number for an id`;
    const place = this.#places.find((places) => places.has(id))?.get(id);
    if (place === undefined) return undefined;
    return describePlace(typeof place === 'number' ? { file: this.#firstFile ?? '', line: place } : place);
  }
}
