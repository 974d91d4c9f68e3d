import { counted } from '../model/notes.js';

const MOST_NOTES = 10;

/** Passes on the first notes of a kind and counts the rest, since a crawl may have one for each site. */
export class FewNotes {
  readonly #note: ((message: string) => void) | undefined;
  #count = 0;

  constructor(note: ((message: string) => void) | undefined) {
    this.#note = note;
  }

  readonly add = (message: string): void => {
    if (++this.#count <= MOST_NOTES) this.#note?.(message);
  };

  finish(): void {
    if (this.#count > MOST_NOTES)
      this.#note?.(`And ${counted(this.#count - MOST_NOTES, 'more note')} like these.`);
  }
}
