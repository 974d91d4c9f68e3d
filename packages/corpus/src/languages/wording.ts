import type { Document } from '@isogloss/core';

export type Note = (message: string) => void;

export const TURN_OFF = 'To take the languages as given, pass --no-language-check.';

const IDS_NAMED = 5;

/** `German (de)` */
export function nameOf(tag: string): string {
  try {
    const name = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(
      tag.replaceAll('_', '-'),
    );
    return name === undefined ? tag : `${name} (${tag})`;
  } catch {
    return tag;
  }
}

export function listOf(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** Counts documents under what befell them, to give one note for each. */
export class Findings {
  readonly #found = new Map<string, { count: number; ids: string[] }>();

  /** `finding` has `#` where the count goes. */
  add(finding: string, { id }: Document): void {
    const entry = this.#found.get(finding) ?? { count: 0, ids: [] };
    if (entry.count++ < IDS_NAMED) entry.ids.push(id);
    this.#found.set(finding, entry);
  }

  report(note?: Note): void {
    for (const [finding, { count, ids }] of this.#found) {
      const documents = `${count.toLocaleString('en')} document${count === 1 ? '' : 's'}`;
      note?.(`${finding.replace('#', documents)}: ${ids.join(', ')}${count > ids.length ? ', …' : ''}`);
    }
  }
}
