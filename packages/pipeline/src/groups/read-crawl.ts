import { tmpdir } from 'node:os';
import { bothSides, type Document, SIDES, type Side, type Sides } from '@isogloss/core';
import { LanguageSorter } from '@isogloss/corpus';
import { isStream } from '@isogloss/formats';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { DiskSorter } from '../jobs/disk-sorter.js';
import { GROUP_READ_KEYS, type GroupReadOptions, readGroups } from './read-groups.js';

export interface CrawlOptions extends Omit<GroupReadOptions, 'language' | 'provenance'> {
  readonly languages: Sides<string>;
  /** A folder in which the pages can wait. The default is the system's temporary one. */
  readonly work?: string;
}

const { language: _, provenance: __, ...COMMON_KEYS } = GROUP_READ_KEYS;
const KEYS: Keys<CrawlOptions> = { ...COMMON_KEYS, work: true };

/**
 * The two sides of a crawl that holds both languages, for `alignGroups`. Pages whose language the crawl does not
 * state, as in WARC files, are read once and sorted by their text. Each side can be gone through once.
 *
 * @example
 * const { source, target } = readCrawl('site.warc.gz', { languages, groupBy: 'host' });
 * const found = await alignGroups(source, target, { languages, segments: {} });
 */
export function readCrawl(path: string, options: CrawlOptions): Sides<AsyncIterable<Document>> {
  checkKeys('readCrawl', options, KEYS);
  let sorted: Promise<Sides<DiskSorter<Document>>> | undefined;
  return bothSides(async function* (side) {
    sorted ??= sortOnDisk(path, options);
    const documents = (await sorted)[side];
    try {
      yield* documents.sorted();
    } finally {
      documents.close();
    }
  });
}

async function sortOnDisk(
  path: string,
  { work = tmpdir(), ...options }: CrawlOptions,
): Promise<Sides<DiskSorter<Document>>> {
  const { languages, note } = options;
  const sorter = new LanguageSorter(SIDES.map((side) => languages[side]));
  const counts = { source: 0, target: 0 };
  const sorted = bothSides(
    () =>
      new DiskSorter<Document>(work, {
        compare: (a, b) => (a.position ?? 0) - (b.position ?? 0),
        sizeOf: ({ id, text }) => 4 * id.length + text.length,
      }),
  );
  async function read(wanted: string | undefined, sides: readonly Side[]): Promise<void> {
    for await (const document of readGroups(path, { ...options, language: wanted, provenance: true })) {
      const language = await sorter.languageOf(document);
      const side = sides.find((each) => languages[each] === language);
      if (side === undefined) continue;
      sorted[side].add(document);
      counts[side]++;
    }
  }
  try {
    const isReadOnce = await isStream(path);
    await read(isReadOnce ? undefined : languages.source, SIDES);
    // A reader that can pick out one language has given that alone.
    if (!isReadOnce && counts.target === 0) await read(languages.target, ['target']);
  } catch (error) {
    for (const side of SIDES) sorted[side].close();
    throw error;
  }
  sorter.report(note);
  const [source, target] = SIDES.map((side) => `${counts[side].toLocaleString('en')} in ${languages[side]}`);
  note?.(`Sorted by language: ${source}, ${target}.`);
  return sorted;
}
