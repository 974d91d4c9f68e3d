import { hashText } from '@isogloss/core';

/** A crawler may fetch one address many times: after each redirect to it, in each language, or on another day. */
export class Captures {
  readonly #texts = new Map<string, number[]>();

  /** The address, with `#2` and so on for another text from it. Nothing for the same text again. */
  idOf(url: string, text: string): string | undefined {
    const hashes = this.#texts.get(url) ?? [];
    const hash = hashText(text);
    if (hashes.includes(hash)) return undefined;
    if (hashes.push(hash) > 1) return `${url}#${hashes.length}`;
    // Joining and cutting makes a copy. A slice would keep the record's whole header in memory.
    this.#texts.set(` ${url}`.slice(1), hashes);
    return url;
  }
}
