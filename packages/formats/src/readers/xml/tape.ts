import type { Input } from '@isogloss/core';
import { LIMITS, recordTooLarge } from '../../limits.js';
import { type Element, markupOf, readUnits, type Unit, type Vocabulary } from './units.js';

/** Reads the units of an XML file and keeps its text, to be cut off in stretches as it stands. */
export class Tape {
  #text = '';
  /** The offset in the file at which `#text` starts. */
  #start = 0;
  #rejected: Element[] = [];

  async *units(input: Input, vocabulary: Vocabulary): AsyncGenerator<Unit> {
    const onRejected = (element: Element): void => void this.#rejected.push(element);
    yield* readUnits(input, this.#recorded(input), { ...vocabulary, onRejected });
  }

  async *#recorded(input: Input): AsyncGenerator<string> {
    for await (const whole of await markupOf(input)) {
      const piece = this.#start + this.#text.length === 0 ? whole.trimStart() : whole;
      this.#text += piece;
      if (this.#text.length > LIMITS.archiveBytes)
        throw recordTooLarge({ file: input.name }, 'What lies between two units', LIMITS.archiveBytes);
      yield piece;
    }
  }

  /** Where the last tag that ends by `offset` starts. No `<` can stand inside a tag. */
  tagBefore(offset: number): number {
    return this.#start + this.#text.lastIndexOf('<', offset - this.#start - 1);
  }

  /** Where an element starts, with the white space before it. */
  startOf({ opened }: Element): number {
    let at = this.tagBefore(opened) - this.#start;
    while (at > 0 && ' \t\r\n'.includes(this.#text[at - 1])) at--;
    return this.#start + at;
  }

  /** Where the last closing tag of this name starts, or else the end of the text. */
  lastClosing(name: string): number {
    const found = [...this.#text.matchAll(new RegExp(`</([\\w.-]+:)?${name}\\s*>`, 'g'))].at(-1);
    return this.#start + (found?.index ?? this.#text.length);
  }

  /** The text from the last cut to `end`, without rejected units, and declared as the UTF-8 that it will be. */
  cut(end = Number.POSITIVE_INFINITY): string {
    let kept = '';
    while (this.#rejected.length > 0 && this.#rejected[0].closed <= end) {
      const [element] = this.#rejected.splice(0, 1);
      kept += this.#take(this.startOf(element));
      this.#take(element.closed);
    }
    return kept + this.#take(end);
  }

  #take(end: number): string {
    const taken = this.#text.slice(0, Math.max(0, end - this.#start));
    const isFirst = this.#start === 0;
    this.#text = this.#text.slice(taken.length);
    this.#start += taken.length;
    return isFirst ? taken.replace(/^(<\?xml[^>]*encoding\s*=\s*["'])[^"']*/, '$1UTF-8') : taken;
  }
}
