import type { Sides } from '@isogloss/core';
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Entry } from '../model/history.js';
import type { Project } from '../model/project.js';

/** Enough of a project to list it. */
export interface Summary {
  readonly id: string;
  readonly name: string;
  readonly languages: Sides<string>;
  /** The path of the page that last wrote to it. */
  readonly place: string;
  /** In milliseconds since 1970. */
  readonly changed: number;
  readonly isExported: boolean;
}

/** A project as it began, and all that has happened to it. */
export interface Journal {
  readonly began: Project;
  readonly entries: readonly Entry[];
}

interface Schema extends DBSchema {
  summaries: { key: string; value: Summary };
  projects: { key: string; value: Project };
  entries: { key: [id: string, position: number]; value: Entry };
}

const TABLES = ['summaries', 'projects', 'entries'] as const;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('isogloss', 1, {
    upgrade(empty) {
      for (const name of TABLES) empty.createObjectStore(name);
    },
  });
  return opened;
}

function entriesFrom(id: string, position: number): IDBKeyRange {
  return IDBKeyRange.bound([id, position], [id, Infinity]);
}

/** The projects that this browser keeps, the last changed first. */
export async function listProjects(): Promise<Summary[]> {
  return (await (await database()).getAll('summaries')).sort((a, b) => b.changed - a.changed);
}

export async function loadJournal(id: string): Promise<Journal | undefined> {
  const transaction = (await database()).transaction(TABLES);
  const [began, entries] = await Promise.all([
    transaction.objectStore('projects').get(id),
    transaction.objectStore('entries').getAll(entriesFrom(id, 0)),
  ]);
  return began && { began, entries };
}

export async function removeProject(id: string): Promise<void> {
  const transaction = (await database()).transaction(TABLES, 'readwrite');
  await Promise.all([
    transaction.objectStore('summaries').delete(id),
    transaction.objectStore('projects').delete(id),
    transaction.objectStore('entries').delete(entriesFrom(id, 0)),
    transaction.done,
  ]);
}

/**
 * Stores a journal whose first `stored` entries are there already. If another tab has added entries after those,
 * it writes nothing and returns them. One transaction does both, so no entry is ever overwritten.
 */
export async function extendJournal(
  summary: Summary,
  { began, entries }: Journal,
  stored: number,
): Promise<Entry[]> {
  const { id } = summary;
  const transaction = (await database()).transaction(TABLES, 'readwrite');
  const table = transaction.objectStore('entries');
  const write = async (): Promise<Entry[]> => {
    const foreign = await table.getAll(entriesFrom(id, stored));
    const exists = (await transaction.objectStore('summaries').getKey(id)) !== undefined;
    if (foreign.length > 0 || (exists && entries.length === stored)) return foreign;
    // A project that was removed while it was open is written again, whole.
    const from = exists ? stored : 0;
    await Promise.all([
      transaction.objectStore('summaries').put(summary, id),
      exists || transaction.objectStore('projects').put(began, id),
      ...entries.slice(from).map((entry, at) => table.put(entry, [id, from + at])),
    ]);
    return [];
  };
  const [foreign] = await Promise.all([write(), transaction.done]);
  return foreign;
}
