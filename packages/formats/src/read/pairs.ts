import { bothSides, IsoglossError, type Pair, type PairRecord } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import { fileNameOf, nameOf } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { counted } from '../printable.js';
import { holdsDocumentsOnly, pairFolders } from './by-name.js';
import { Ids } from './ids.js';
import { areMemories, pairsOfFiles } from './memories.js';
import { ParallelIds } from './parallel-ids.js';
import { type Numbered, recordsOf } from './records.js';
import { isFolder } from './walk.js';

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
  const areFolders = areSides
    ? folders === 2
    : paths.length === 1 &&
      folders === 1 &&
      options.format === undefined &&
      (await holdsDocumentsOnly(paths[0], options));
  function records(): AsyncIterable<Numbered<PairRecord>> {
    if (areFolders) return pairFolders({ source: paths[0], target: paths[1] ?? paths[0] }, options, tally);
    if (areSides) return pairFiles([paths[0], paths[1]], options);
    if (paths.length !== 1 || folders > 0) return pairsOfFiles(paths, options, tally);
    return recordsOf(paths[0], options, tally, (input) => chooseReader('pairs', input, options).pairs(input));
  }
  let isEmpty = true;
  for await (const { record, number, file } of records()) {
    isEmpty = false;
    const id = ids.claim(record.id, number, { file, line: record.line });
    if (id === undefined) continue;
    const { label } = record;
    const documents = bothSides((side) => {
      const marks = options.marks ? record.marks?.[side] : undefined;
      const own = (side === 'target' && record.targetId) || id;
      return { id: own, text: record[side], ...(areFolders && { url: id }), ...(marks && { marks }) };
    });
    yield { id, ...documents, ...(label !== undefined && { label }) };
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
        // A file that is one document has its name for an id.
        const isWhole = id === fileNameOf(paths[0]);
        if (!isWhole) ids.add(id, target.value.record.id);
        const targetId = isWhole ? target.value.record.id : undefined;
        const marks = { source: source.value.record.marks, target: target.value.record.marks };
        yield {
          ...source.value,
          record: { id, targetId, line, source: text, target: target.value.record.text, marks },
        };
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
