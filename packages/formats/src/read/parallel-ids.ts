import { IsoglossError, type Sides } from '@isogloss/core';
import { printable, quoted } from '../printable.js';

/** Watches the ids of two files that are paired by position. */
export class ParallelIds {
  readonly #files: Sides<string>;
  #differing = 0;
  #first: Sides<string> | undefined;
  /** Whether each of the first two ids that differ has come since, in the other file. */
  readonly #crossed = { source: false, target: false };

  constructor(files: Sides<string>) {
    this.#files = files;
  }

  add(source: string | undefined, target: string | undefined): void {
    if (source === undefined || target === undefined || source.normalize() === target.normalize()) return;
    this.#differing++;
    this.#first ??= { source, target };
    this.#crossed.source ||= target === this.#first.source;
    this.#crossed.target ||= source === this.#first.target;
  }

  /** Refuses the same ids in another order. Other ids may merely be each language's own, and get a note. */
  report(note?: (message: string) => void): void {
    if (this.#first === undefined) return;
    const files = `${this.#files.source} and ${this.#files.target}`;
    const example = `${quoted(this.#first.source)} stands beside ${quoted(this.#first.target)}`;
    if (this.#crossed.source && this.#crossed.target) {
      throw new IsoglossError('input', `${files} have their ids in different orders: ${example}.`, {
        remedy: 'Two files are paired by position, so sort both by id.',
      });
    }
    const count = this.#differing.toLocaleString('en');
    note?.(
      printable(
        `${files} are paired by position, though the ids differ in ${count} of the pairs: ${example}.`,
      ),
    );
  }
}
