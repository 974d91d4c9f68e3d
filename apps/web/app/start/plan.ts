import { bothSides, primaryLanguage, SIDES, type Sides } from '@isogloss/core';
import { counted, languageName } from '@isogloss/report/editor';
import type { Item, Job } from '../../worker/api.js';

/** Adds what has been read. The same document again is left out, and another of the same name gets a number. */
export function withItems(items: readonly Item[], added: readonly Item[]): Item[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const item of added) {
    const isOther = (known?: Item): boolean =>
      known !== undefined &&
      known.kind !== 'unread' &&
      !('text' in known && 'text' in item && known.text === item.text);
    let { id } = item;
    for (let copy = 2; isOther(byId.get(id)); copy++) id = `${item.id} (${copy})`;
    if (byId.get(id)?.kind !== 'document') byId.set(id, { ...item, id });
  }
  return [...byId.values()];
}

/** Those of a memory, or else the two that have the most documents, with English first. */
export function likelyLanguages(items: readonly Item[]): Sides<string> {
  const counts = new Map<string, number>();
  for (const item of items) {
    if (item.kind === 'memory') return item.languages;
    if (item.kind === 'document' && item.language !== '')
      counts.set(item.language, (counts.get(item.language) ?? 0) + 1);
  }
  const [first = '', second = ''] = [...counts]
    .sort((a, b) => b[1] - a[1] || Number(b[0] === 'en') - Number(a[0] === 'en'))
    .map(([language]) => language);
  return second === 'en' ? { source: second, target: first } : { source: first, target: second };
}

/** A document in `en` goes with `en-GB`, unless the other side is English too. */
export function sideOf(language: string, languages: Sides<string>): keyof Sides<string> | undefined {
  if (language === '') return undefined;
  const akin = SIDES.filter((side) => primaryLanguage(languages[side]) === primaryLanguage(language));
  return akin.length === 1 ? akin[0] : akin.find((side) => languages[side] === language);
}

/** The job or, as a sentence, what it still needs. */
export function jobOf(items: readonly Item[], languages: Sides<string>): Job | string {
  if (items.every(({ kind }) => kind === 'unread')) return 'None of these files could be read.';
  if (SIDES.some((side) => languages[side] === ''))
    return 'Add files in a second language, or choose both languages.';
  if (languages.source === languages.target) return 'Choose two different languages.';
  const memories = items.filter((item) => item.kind === 'memory');
  const documents = bothSides((side) =>
    items.flatMap((item) =>
      item.kind === 'document' && sideOf(item.language, languages) === side
        ? [{ id: item.id, url: item.url, text: item.text }]
        : [],
    ),
  );
  const lacking = SIDES.filter((side) => documents[side].length === 0);
  if (lacking.length === 0 || (lacking.length === 2 && memories.length > 0))
    return { languages, documents, memories };
  return `No document is in ${languageName(languages[lacking[0]])}. Add some, or correct a file's language.`;
}

/** What the project should remember of the files. */
export function notesOn(items: readonly Item[], languages: Sides<string>): string[] {
  const unused = items.filter(
    (item) => item.kind === 'document' && sideOf(item.language, languages) === undefined,
  );
  return [
    ...items.flatMap((item) =>
      item.kind === 'unread' ? [`Could not read ${item.id}: ${item.reason}`] : item.notes,
    ),
    ...(unused.length > 0
      ? [`Left out ${counted(unused.length, 'document')} in neither language, such as ${unused[0].id}.`]
      : []),
  ];
}

/** The first file or folder that is used, without its extension. */
export function nameOf({ documents, memories }: Job): string {
  const [{ id }] = [...memories, ...documents.source];
  return id.split('/')[0].replace(/(.)\.\w+$/, '$1');
}
