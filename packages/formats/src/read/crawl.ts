import { basename, dirname, join, resolve } from 'node:path';
import { hasExtension } from '../input/names.js';
import type { ReadOptions, Skipped } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { WARC_EXTENSIONS } from '../readers/crawls/warc/warc.js';
import { ADDRESS_FILES, TEXT_FILE } from '../readers/crawls/warc2text.js';
import { filesUnder, isFolder } from './walk.js';

/** A file of many pages in a crawl. Paths are relative to the crawl's folder. */
export interface CrawlFile {
  readonly name: string;
  readonly format: 'warc' | 'lett' | 'base64';
  /** The WARC or LETT file itself, or the folder that warc2text wrote its language folders to. */
  readonly site: string;
  readonly language?: string;
}

export const STRAY = 'not part of the crawl';

/** What warc2text writes beside the texts. */
const BY_PRODUCT = /^(url|mime|html|date|file|metadata|text|plain_text|sentences)(\.gz|\.zst)?$/;

/** Those in one `format`, if it is given. Otherwise WARC files give way to the text that has been taken from them. */
export function crawlFilesAmong(names: readonly string[], format?: string): CrawlFile[] {
  const extracted = extractedAmong(names).filter((file) => (format ?? file.format) === file.format);
  if (extracted.length > 0 || (format ?? 'warc') !== 'warc') return extracted;
  return names
    .filter((name) => hasExtension(name, WARC_EXTENSIONS))
    .map((name) => ({ name, format: 'warc', site: name }));
}

function extractedAmong(names: readonly string[]): CrawlFile[] {
  const present = new Set(names);
  const taken = new Set<string>();
  // bitextor keeps sentences.gz beside text.gz. They are the same pages, and the later name is the original.
  const files = names.toReversed().flatMap((name): CrawlFile[] => {
    if (hasExtension(name, ['.lett'])) return [{ name, format: 'lett', site: name }];
    const folder = name.slice(0, name.lastIndexOf('/') + 1);
    const hasUrls = ADDRESS_FILES.some((addresses) => present.has(folder + addresses));
    if (!TEXT_FILE.test(basename(name)) || !hasUrls || taken.has(folder)) return [];
    taken.add(folder);
    // SITE/LANGUAGE/text.gz, perhaps with the numbers of a shard and a batch after the language.
    const steps = folder.split('/').slice(0, -1);
    const at = steps.findLastIndex((step) => !/^\d+$/.test(step));
    return [{ name, format: 'base64', site: steps.slice(0, Math.max(0, at)).join('/'), language: steps[at] }];
  });
  return files.reverse();
}

export function groupOf({ site }: CrawlFile, folder: string): string {
  return site || basename(resolve(folder));
}

/** The files that are neither pages of the crawl nor by-products beside them. */
export function straysAmong(names: readonly string[], crawl: readonly CrawlFile[]): string[] {
  const used = new Set(crawl.map(({ name }) => name));
  const folders = new Set(crawl.flatMap(({ name, format }) => (format === 'base64' ? dirname(name) : [])));
  return names.filter(
    (name) => !used.has(name) && !(BY_PRODUCT.test(basename(name)) && folders.has(dirname(name))),
  );
}

/**
 * The sites of a crawl, each a path that `readDocuments` takes: the WARC or LETT files under a folder, and the folders
 * that hold warc2text's language folders. What is no crawl has none. Files that are in no site are reported.
 */
export async function listCrawl(
  path: string,
  options: Pick<ReadOptions, 'note' | 'onSkip'> = {},
): Promise<string[]> {
  if (!(await isFolder(path))) return hasExtension(path, ['.lett', ...WARC_EXTENSIONS]) ? [path] : [];
  const passedOver: Skipped[] = [];
  const names = await filesUnder(path, new Tally({ onSkip: (skipped) => passedOver.push(skipped) }));
  const crawl = crawlFilesAmong(names);
  if (crawl.length === 0) return [];
  for (const name of straysAmong(names, crawl)) passedOver.push({ file: join(path, name), reason: STRAY });

  // Reading a site takes in, or reports, all that is inside it.
  const sites = [...new Set(crawl.map(({ site }) => join(path, site)))];
  const covered = new Set(sites.map((site) => resolve(site)));
  const isOutside = (file: string): boolean => {
    const parent = resolve(file, '..');
    return parent === resolve(file) || (!covered.has(parent) && isOutside(parent));
  };
  const tally = new Tally(options);
  for (const { file, reason } of passedOver) if (isOutside(file)) tally.leaveOut({ file }, reason);
  tally.report();
  return sites.filter(isOutside);
}
