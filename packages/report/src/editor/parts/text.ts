import type { ProjectDocument } from '../model/project.js';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu;
const SAMPLE = 500;
const OPENING = 160;
/** Of each document, where pairs of documents are reviewed. */
export const CHARACTERS_SHOWN = 20_000;

/** `dir="auto"` goes by the first letter, which turns Arabic that opens with a product's name around. */
export function directionOf(text: string): 'ltr' | 'rtl' {
  const sample = text.slice(0, SAMPLE);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return 3 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? 'rtl' : 'ltr';
}

export function openingOf(text: string): string {
  return text
    .trim()
    .slice(0, OPENING)
    .replace(/\s*\n\s*/g, ' · ');
}

/** Cuts between characters. */
export function shortened({ id, text, omitted = 0 }: ProjectDocument, limit: number): ProjectDocument {
  const kept = text.length <= limit ? text : text.slice(0, limit).replace(/\p{Surrogate}$/u, '');
  return { id, text: kept, omitted: omitted + text.length - kept.length };
}

/** For comparing words whatever their case, accents and width. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}\u0640]/gu, '')
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ');
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Rounded down, so that a pair never seems to reach a threshold that it misses. */
export function twoPlaces(probability: number): string {
  return (Math.floor(100 * probability + 1e-9) / 100).toFixed(2);
}

/** Gives an item's text, folded once for all searches. */
export function searchable<Item extends object>(textOf: (item: Item) => string): (item: Item) => string {
  const known = new WeakMap<Item, string>();
  return (item) => {
    let text = known.get(item);
    if (text === undefined) {
      text = fold(textOf(item));
      known.set(item, text);
    }
    return text;
  };
}
