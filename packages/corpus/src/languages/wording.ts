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

/** Gathers documents under what befell them, to give one note for each. */
export class Findings {
  readonly #documents = new Map<string, Document[]>();

  /** `finding` has `#` where the count goes. */
  add(finding: string, document: Document): void {
    const documents = this.#documents.get(finding) ?? [];
    if (documents.push(document) === 1) this.#documents.set(finding, documents);
  }

  report(note?: Note): void {
    for (const [finding, documents] of this.#documents) {
      const ids = documents.slice(0, IDS_NAMED).map(({ id }) => id);
      const count = `${documents.length.toLocaleString('en')} document${documents.length === 1 ? '' : 's'}`;
      note?.(
        `${finding.replace('#', count)}: ${ids.join(', ')}${documents.length > ids.length ? ', …' : ''}`,
      );
    }
  }
}
