import { basename, join, resolve } from 'node:path';
import { hasExtension } from '../input/choose.js';
import { Tally } from '../input/tally.js';
import { TEXT_FILE } from '../readers/crawls/base64.js';
import { filesUnder, isFolder } from './walk.js';

/** A file of many pages in a crawl. Paths are relative to the crawl's folder. */
export interface CrawlFile {
  readonly name: string;
  readonly format: 'lett' | 'base64';
  /** The LETT file itself, or the folder that warc2text wrote its language folders to. */
  readonly site: string;
  readonly language?: string;
}

/** What warc2text writes beside the texts. */
export const BY_PRODUCT = /^(url|mime|html|date|file|metadata|text|plain_text|sentences)(\.gz)?$/;

export function crawlFilesAmong(names: readonly string[]): CrawlFile[] {
  const present = new Set(names);
  const taken = new Set<string>();
  // bitextor keeps sentences.gz beside text.gz. They are the same pages, and the later name is the original.
  const files = names.toReversed().flatMap((name): CrawlFile[] => {
    if (hasExtension(name, ['.lett'])) return [{ name, format: 'lett', site: name }];
    const folder = name.slice(0, name.lastIndexOf('/') + 1);
    const hasUrls = present.has(`${folder}url.gz`) || present.has(`${folder}url`);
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

/**
 * The sites of a crawl, each a path that `readDocuments` takes: the LETT files under a folder, and the folders
 * that hold warc2text's language folders. What is no crawl has none.
 */
export async function listCrawl(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return hasExtension(path, ['.lett']) ? [path] : [];
  const files = crawlFilesAmong(await filesUnder(path, new Tally({})));
  return [...new Set(files.map(({ site }) => join(path, site)))];
}
