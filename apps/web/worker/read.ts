import { bothSides, type Document, messageOf, SIDES, type Sides } from '@isogloss/core';
import { type LanguageIdentifier, loadLanguageIdentifier } from '@isogloss/corpus';
import {
  documentExtensions,
  memoryExtensions,
  readCollectionFile,
  readDocumentFile,
  readMemoryFile,
} from '@isogloss/formats/browser';
import type { AppTools, Item } from './api.js';
import { withoutFlags } from './context.js';

/** How many units tell the languages of a memory that does not state them. */
const UNITS_SAMPLED = 50;

let identifier: Promise<LanguageIdentifier> | undefined;

/** A table may hold pairs or documents, and is taken for a memory if its two columns are in two languages. */
export const read: AppTools['read'] = async (name, content) => {
  identifier ??= loadLanguageIdentifier();
  const [bytes, { identify }] = await Promise.all([
    content.arrayBuffer().then((all) => new Uint8Array(all)),
    identifier,
  ]);
  const endsIn = (extensions: readonly string[]): boolean =>
    extensions.some((extension) => name.toLowerCase().endsWith(extension));
  const notes: string[] = [];
  const options = { note: (message: string) => notes.push(withoutFlags(message)) };

  async function asMemory(): Promise<Item[]> {
    const memory = await readMemoryFile(name, bytes, options);
    const units = [...memory.parts()].flatMap(({ unit }) => (unit === undefined ? [] : [unit.cells]));
    const guess = (side: keyof Sides<string>): string =>
      identify(
        units
          .slice(0, UNITS_SAMPLED)
          .map((cells) => cells[side] ?? '')
          .join('\n'),
      )?.language ?? '';
    const languages = memory.languages ?? bothSides(guess);
    if (units.length === 0) throw new Error('It has no units.');
    if (SIDES.some((side) => languages[side] === '') || languages.source === languages.target)
      throw new Error('It does not seem to hold pairs in two languages.');
    return [{ kind: 'memory', id: name, notes, languages, units: units.length, content }];
  }

  function itemsOf(documents: readonly Document[]): Item[] {
    if (documents.every(({ text }) => text.trim() === '')) throw new Error('It has no text.');
    return documents.map(({ id, text, url }, at) => {
      const { language = '', isSure = false } = identify(text) ?? {};
      return { kind: 'document', id, text, url, language, isSure, notes: at === 0 ? notes : [] };
    });
  }
  const asDocument = async (): Promise<Item[]> => itemsOf([await readDocumentFile(name, bytes, options)]);
  const asCollection = async (): Promise<Item[]> => itemsOf(await readCollectionFile(name, bytes, options));

  const ways = endsIn(memoryExtensions())
    ? [asMemory, endsIn(documentExtensions()) ? asDocument : asCollection]
    : [asDocument];
  const reasons: string[] = [];
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      notes.length = 0;
      reasons.push(withoutFlags(messageOf(error).replace(`${name}: `, '')));
    }
  }
  return [{ kind: 'unread', id: name, notes, reason: reasons[0] }];
};
