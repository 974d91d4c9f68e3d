import { IsoglossError, type Pair, type PairRecord } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import { nameOf } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { counted } from '../printable.js';
import { type Page, pagesAmong } from './folder.js';
import { Ids } from './ids.js';
import { areMemories, pairsOfFiles } from './memories.js';
import { ParallelIds } from './parallel-ids.js';
import { type Numbered, recordsOf } from './records.js';
import { filesUnder, isFolder } from './walk.js';

type TwoPaths = readonly [source: string, target: string];

/**
 * Streams the pairs of two parallel files, of two folders whose files have the same names, or of any number of
 * files of pairs and folders of them.
 */
export async function* readPairs(
  path: string | readonly string[],
  options: ReadOptions = {},
): AsyncIterable<Pair> {
  const tally = new Tally(options);
  const ids = new Ids(tally);
  const paths = typeof path === 'string' ? [path] : path;
  const folders = (await Promise.all(paths.map(isFolder))).filter(Boolean).length;
  const areSides = paths.length === 2 && !(await areMemories(paths, options));
  if (areSides && folders === 1) {
    throw new IsoglossError('usage', `One folder holds no pairs: ${paths.join(' and ')}.`, {
      remedy: 'Give a file of pairs, two parallel files, or two folders.',
    });
  }
  const records = areSides
    ? (folders === 2 ? pairFolders : pairFiles)([paths[0], paths[1]], options, tally)
    : paths.length === 1 && folders === 0
      ? recordsOf(paths[0], options, tally, (input) => chooseReader('pairs', input, options).pairs(input))
      : pairsOfFiles(paths, options, tally);
  let isEmpty = true;
  for await (const { record, number, file } of records) {
    isEmpty = false;
    const id = ids.claim(record.id, number, { file, line: record.line });
    if (id === undefined) continue;
    const side = (text: string): Pair['source'] =>
      areSides && folders === 2 ? { id, text, url: id } : { id, text };
    const { source, target, label } = record;
    yield { id, source: side(source), target: side(target), ...(label !== undefined && { label }) };
  }
  tally.report();
  if (isEmpty) tally.noteEmpty(paths, 'pairs');
}

/** Pairs go by the record's number, so neither a blank line nor a skipped one shifts those after it. */
async function* pairFiles(paths: TwoPaths, options: ReadOptions): AsyncGenerator<Numbered<PairRecord>> {
  const tallies = paths.map(() => new Tally(options));
  const [sources, targets] = paths.map((path, index) => {
    const own = { ...options, language: options.languages?.[index === 0 ? 'source' : 'target'] };
    return recordsOf(path, own, tallies[index], (input) =>
      chooseReader('documents', input, own).documents(input),
    );
  });
  const ids = new ParallelIds({ source: nameOf(paths[0]), target: nameOf(paths[1]) });
  try {
    let [source, target] = [await sources.next(), await targets.next()];
    while (!source.done || !target.done) {
      const [a, b] = [source, target].map((next) =>
        next.done ? Number.POSITIVE_INFINITY : next.value.number,
      );
      if (a === b && !source.done && !target.done) {
        const { id, line, text } = source.value.record;
        ids.add(id, target.value.record.id);
        yield { ...source.value, record: { id, line, source: text, target: target.value.record.text } };
      }
      if (a <= b) source = await sources.next();
      if (b <= a) target = await targets.next();
    }
    if (source.value !== target.value) {
      const [first, second] = paths.map(nameOf);
      throw new IsoglossError(
        'input',
        `The files are not parallel: ${first} has ${counted(source.value, 'line')}, and ${second} has ${counted(target.value, 'line')}.`,
        { remedy: 'Each line, blank or not, needs its mate on the line of the same number.' },
      );
    }
  } finally {
    await Promise.all([sources.return(0), targets.return(0)]);
  }
  for (const tally of tallies) tally.report();
  ids.report(options.note);
}

async function* pairFolders(
  folders: TwoPaths,
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<PairRecord>> {
  const pagesOf = async (folder: string): Promise<Page[]> =>
    pagesAmong(folder, await filesUnder(folder, tally), options, tally);
  // macOS stores the accents of a name apart from their letters.
  const keyOf = ({ name }: Page): string => name.normalize('NFC');
  const sources = await pagesOf(folders[0]);
  const targets = await pagesOf(folders[1]);
  const mates = new Map(targets.map((page) => [keyOf(page), page]));
  const paired = new Set<Page>();
  for (const page of sources) {
    const mate = mates.get(keyOf(page));
    if (mate === undefined || paired.has(mate)) continue;
    paired.add(page).add(mate);
    const [source, target] = [await page.read(), await mate.read()];
    if (source === undefined || target === undefined) continue;
    yield { record: { id: page.name, source, target }, number: paired.size / 2, file: page.path };
  }
  if (paired.size === 0) {
    throw new IsoglossError('input', `No file in ${folders[0]} has the same name as one in ${folders[1]}.`, {
      remedy: 'To pair files by their content, use align.',
    });
  }
  for (const page of [...sources, ...targets]) {
    if (!paired.has(page))
      tally.leaveOut({ file: page.path }, 'having no file of the same name in the other folder');
  }
}
