import { describePlace, IsoglossError, type Place } from '@isogloss/core';
import { printable } from '../printable.js';
import { nameOf } from './names.js';
import type { ReadOptions } from './options.js';

const PLACES_NAMED = 5;

/** Keeps count of what one reading passes over, so that nothing is dropped in silence. */
export class Tally {
  /** How many records have been rejected. They keep their numbers, so that skipping shifts no id. */
  rejected = 0;
  readonly #options: ReadOptions;
  readonly #reasons = new Map<string, { count: number; places: Place[] }>();

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  reject(place: Place, problem: string, remedy = 'Mend it, or pass --on-error skip.'): void {
    if (this.#options.onError !== 'skip') throw new IsoglossError('input', problem, { place, remedy });
    this.rejected++;
    this.#count('bad', place);
    this.#options.onSkip?.({ ...place, reason: problem });
  }

  leaveOut(place: Place, reason: string): void {
    this.#count(reason, place);
    this.#options.onSkip?.({ ...place, reason });
  }

  /** Gives a note for each reason, with the count and the first places. */
  report(): void {
    for (const [reason, { count, places }] of this.#reasons) {
      const more = count > places.length ? ', …' : '';
      const named = places.map((place, index) =>
        place.file === places[index - 1]?.file ? place.line : describePlace(place),
      );
      this.#options.note?.(
        printable(`Skipped ${count.toLocaleString('en')} as ${reason}: ${named.join(', ')}${more}`),
      );
    }
    this.#reasons.clear();
  }

  noteEmpty(paths: readonly string[], content: string): void {
    this.#options.note?.(printable(`No ${content} were found in ${paths.map(nameOf).join(' and ')}.`));
  }

  #count(reason: string, place: Place): void {
    const entry = this.#reasons.get(reason) ?? { count: 0, places: [] };
    if (entry.count++ < PLACES_NAMED) entry.places.push(place);
    this.#reasons.set(reason, entry);
  }
}
