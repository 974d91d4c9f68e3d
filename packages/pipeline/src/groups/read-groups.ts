import { relative, sep } from 'node:path';
import { type Document, parseOptions, z } from '@isogloss/core';
import { listCrawl, type ReadOptions, readDocuments } from '@isogloss/formats';
import { hostOf } from '../align/tidy/hosts.js';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { counted } from '../model/notes.js';
import { FewNotes } from './few-notes.js';

export interface GroupReadOptions extends ReadOptions {
  /**
   * `host` goes by each page's address, less a subdomain that names `language` or one of `languages`.
   * `file` goes by a crawl's files, or by the `group` of each record.
   */
  readonly groupBy: 'host' | 'file';
}

export const GROUP_READ_KEYS: Keys<GroupReadOptions> = {
  groupBy: true,
  format: true,
  languages: true,
  language: true,
  columns: true,
  encoding: true,
  marks: true,
  provenance: true,
  onError: true,
  onSkip: true,
  onOpen: true,
  note: true,
  registry: true,
};

const groupingSchema = z.object({ groupBy: z.enum(['host', 'file']) });

/**
 * Streams documents, each with its `group`. A crawl's folder is read a file at a time, so that nothing piles up.
 * A WARC file gives its pages in all languages: `readCrawl` sorts them.
 */
export async function* readGroups(path: string, options: GroupReadOptions): AsyncIterable<Document> {
  checkKeys('readGroups', options, GROUP_READ_KEYS);
  const { groupBy } = parseOptions(groupingSchema, options, 'grouping');
  const { language, languages, note } = options;
  // Both sides must drop the same subdomains, or fr.example.org/en/ would never meet fr.example.org/fr/.
  const subdomains = [language, languages?.source, languages?.target].filter((tag) => tag !== undefined);
  const sites = await listCrawl(path, options);
  const notes = new FewNotes(note);
  let [hostless, next] = [0, 0];
  for (const site of sites.length > 0 ? sites : [path]) {
    const name = relative(path, site).split(sep).join('/');
    const first = next;
    for await (const document of readDocuments(site, {
      ...options,
      note: sites.length > 1 ? notes.add : note,
    })) {
      // A page of a crawl that has no address is known by its line, which other files have too.
      const id =
        name !== '' && document.url === undefined ? `${name}:${document.id.split(':').at(-1)}` : document.id;
      const host = groupBy === 'host' ? hostOf(document.url ?? document.id, subdomains) : undefined;
      if (groupBy === 'host' && host === undefined) hostless++;
      const group = host ?? (sites.length > 0 ? name : (document.group ?? ''));
      next = first + (document.position ?? 0) + 1;
      yield { ...document, id, group, ...(options.provenance && { position: next - 1 }) };
    }
  }
  notes.finish();
  if (hostless > 0)
    note?.(`${path}: ${counted(hostless, 'document')} had no address with a host, and went by file.`);
}
