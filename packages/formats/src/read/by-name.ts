import { IsoglossError, type PairRecord, SIDES, type Sides, splitLanguageMarks } from '@isogloss/core';
import { builtIn, readersOf } from '../input/choose.js';
import { hasExtension } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { namesOfLanguage } from '../languages.js';
import { type Page, pagesAmong } from './folder.js';
import type { Numbered } from './records.js';
import { filesUnder, isSameFolder } from './walk.js';

const EXTENSION = /\.\w+(\.gz)?$/i;
const LAST_CODE = /[._-]([a-z]{2,3})(?:[-_][A-Z]\w{1,3})?$/;

/** Whether a folder has documents alone, and no file of pairs. */
export async function holdsDocumentsOnly(
  folder: string,
  { registry = builtIn }: ReadOptions,
): Promise<boolean> {
  const extensions = readersOf(registry).flatMap(({ reader }) =>
    reader.pairs && !reader.extract ? reader.extensions : [],
  );
  return !(await filesUnder(folder, new Tally({}))).some((name) => hasExtension(name, extensions));
}

/**
 * Files go together that have the same name or, failing that, the same but for their languages and extensions, as
 * `ferry.en.docx` and `ferry_DE.pdf` have. In one folder, the languages in the names also tell the sides apart.
 */
export async function* pairFolders(
  folders: Sides<string>,
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<PairRecord>> {
  const pagesOf = async (folder: string): Promise<Page[]> =>
    pagesAmong(folder, await filesUnder(folder, tally), options, tally);
  const isOneFolder = await isSameFolder(folders.source, folders.target);
  const source = await pagesOf(folders.source);
  const all = { source, target: isOneFolder ? source : await pagesOf(folders.target) };
  const languages = options.languages
    ? SIDES.map((side) => options.languages?.[side] ?? '')
    : codesIn([...all.source, ...all.target]);
  const pages = (side: 0 | 1): Page[] =>
    all[SIDES[side]].filter(({ name }) => !isOneFolder || isMarked(name, languages, side));
  const stemOf = (name: string): string =>
    splitLanguageMarks(name, languages)
      .rest.replace(EXTENSION, '')
      .replace(/[-_.()[\] /]+/g, ' ')
      .trim()
      .toLowerCase();
  const mates = matesOf(pages(0), pages(1), [(name) => name, stemOf]);
  if (mates.size === 0) throw noPairs(folders, isOneFolder);

  let number = 0;
  for (const page of all.source) {
    const mate = mates.get(page);
    if (mate === undefined) continue;
    number++;
    const [source, target] = [await page.read(), await mate.read()];
    if (source === undefined || target === undefined) continue;
    const marks = { source: source.marks, target: target.marks };
    yield {
      record: { id: page.name, targetId: mate.name, source: source.text, target: target.text, marks },
      number,
      file: page.path,
    };
  }
  const paired = new Set([...mates].flat());
  for (const page of new Set([...all.source, ...all.target])) {
    if (!paired.has(page))
      tally.leaveOut({ file: page.path }, 'having no file of the same name in the other language');
  }
}

function isMarked(name: string, languages: readonly string[], side: number): boolean {
  return languages.length === 2 && splitLanguageMarks(name, languages).language === languages[side];
}

/** The codes of languages that names end in, with English first. */
function codesIn(pages: readonly Page[]): string[] {
  const codes = new Set(pages.flatMap(({ name }) => LAST_CODE.exec(name.replace(EXTENSION, ''))?.[1] ?? []));
  return [...codes]
    .filter((code) => namesOfLanguage(code).length > 0)
    .sort((a, b) => Number(b === 'en') - Number(a === 'en'));
}

/** Each key in turn pairs those of the remaining files that alone have it on their side. */
function matesOf(
  sources: readonly Page[],
  targets: readonly Page[],
  keys: readonly ((name: string) => string)[],
): Map<Page, Page> {
  const mates = new Map<Page, Page>();
  for (const keyOf of keys) {
    const taken = new Set([...mates].flat());
    const [left, right] = [sources, targets].map((pages) => {
      const byKey = new Map<string, Page | undefined>();
      for (const page of pages.filter((each) => !taken.has(each))) {
        // macOS stores the accents of a name apart from their letters.
        const key = keyOf(page.name.normalize());
        byKey.set(key, byKey.has(key) ? undefined : page);
      }
      return byKey;
    });
    for (const [key, page] of left) {
      const mate = right.get(key);
      if (page !== undefined && mate !== undefined) mates.set(page, mate);
    }
  }
  return mates;
}

function noPairs({ source, target }: Sides<string>, isOneFolder: boolean): IsoglossError {
  const problem = isOneFolder
    ? `One folder holds no pairs, unless they are named like a.en.html and a.fr.html: ${source}.`
    : `No file in ${source} has the same name as one in ${target}.`;
  return new IsoglossError(isOneFolder ? 'usage' : 'input', problem, {
    remedy: 'To pair files by their content, use align.',
  });
}
