import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  bothSides,
  IsoglossError,
  type MemoryPart,
  type PairRecord,
  SIDES,
  type Sides,
} from '@isogloss/core';
import { builtIn, chooseReader, readerNamed, readersOf } from '../input/choose.js';
import { hasExtension } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { createIdMaker, OTHER_LANGUAGES, sidesOf } from '../memories/pairs.js';
import { partsOf, withinVarieties } from '../memories/parts.js';
import { OtherLanguagesError, Variety } from '../memories/varieties.js';
import { printable } from '../printable.js';
import { namesPairColumns } from '../readers/tables/fields.js';
import { textOf } from '../writers/cells.js';
import { contentOf, type Numbered, recordsOf } from './records.js';
import { filesUnder, isFolder } from './walk.js';

/** Whether two paths are two memories, rather than the two sides of one. */
export async function areMemories(paths: readonly string[], options: ReadOptions): Promise<boolean> {
  const { format, registry = builtIn } = options;
  const quiet = { ...options, note: undefined, onSkip: undefined };
  const readers = format === undefined ? readersOf(registry) : [readerNamed(format, registry)];
  const ofPairsAlone = readers.filter(({ reader }) => reader.pairs && !reader.documents && !reader.extract);
  const isNamedSo = (path: string): boolean =>
    ofPairsAlone.some(({ reader }) => format !== undefined || hasExtension(path, reader.extensions));
  const isTable = (path: string): boolean =>
    hasExtension(path, ['.csv', '.tsv', '.tab', '.jsonl', '.ndjson']);

  for (const path of paths) {
    if (await isFolder(path)) {
      const names = await filesUnder(path, new Tally(quiet));
      if (names.filter(isNamedSo).length > names.length / 2) return true;
    } else if (isNamedSo(path)) return true;
    // A pipe cannot be looked into and read afterwards.
    else if (isTable(path) && (await stat(path).catch(() => undefined))?.isFile()) {
      if (await contentOf(path, quiet, new Tally(quiet), async (input) => namesPairColumns(input)))
        return true;
    }
  }
  return false;
}

/** The files that are named, and the files of pairs in the folders that are. */
async function filesOfPairs(paths: readonly string[], options: ReadOptions, tally: Tally): Promise<string[]> {
  const { format, registry = builtIn } = options;
  const extensions = readersOf(registry).flatMap(({ reader }) => (reader.pairs ? reader.extensions : []));
  const files: string[] = [];
  for (const path of paths) {
    if (!(await isFolder(path))) {
      files.push(path);
      continue;
    }
    const before = files.length;
    for (const name of await filesUnder(path, tally)) {
      if (format !== undefined || hasExtension(name, extensions)) files.push(join(path, name));
      else tally.leaveOut({ file: join(path, name) }, 'not a file of pairs');
    }
    if (files.length > before) continue;
    throw new IsoglossError('usage', `One folder holds no pairs: ${path}.`, {
      remedy: 'Give files of pairs or a folder of them, two parallel files, or two folders of documents.',
    });
  }
  return files;
}

/** The parts of some memories, one after another. Among several, one in other languages is passed over. */
export async function* partsOfFiles(
  paths: readonly string[],
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<MemoryPart>> {
  const files = await filesOfPairs(paths, options, tally);
  const refusals: OtherLanguagesError[] = [];
  let { languages } = options;
  let varieties: Sides<Variety> | undefined;
  for (const path of files) {
    const own = { ...options, languages };
    try {
      for await (const numbered of recordsOf(path, own, tally, (input) =>
        partsOf(chooseReader('pairs', input, own), input),
      )) {
        if (files.length === 1) {
          yield numbered;
          continue;
        }
        languages ??= statedLanguages(numbered.record);
        const wanted = languages;
        varieties ??= wanted && bothSides((side) => new Variety(wanted[side]));
        yield varieties ? { ...numbered, record: withinVarieties(numbered.record, varieties) } : numbered;
      }
    } catch (error) {
      if (!(error instanceof OtherLanguagesError)) throw error;
      refusals.push(error);
    }
  }
  if (refusals.length === files.length) throw refusals[0];
  for (const { place } of refusals) tally.leaveOut(place ?? { file: '' }, OTHER_LANGUAGES);
  for (const remark of SIDES.flatMap((side) => varieties?.[side].remark() ?? []))
    options.note?.(printable(remark));
}

function statedLanguages({ unit }: MemoryPart): Sides<string> | undefined {
  const stated = bothSides((side) => textOf(unit?.cells ?? {}, `${side}.lang`));
  return stated.source !== '' && stated.target !== '' ? stated : undefined;
}

/** The pairs of several memories. An id is that of the unit, or its number, after the file's path. */
export async function* pairsOfFiles(
  paths: readonly string[],
  options: ReadOptions,
  tally: Tally,
): AsyncGenerator<Numbered<PairRecord>> {
  const uniqueId = createIdMaker();
  let units = 0;
  for await (const { record, file } of partsOfFiles(paths, options, tally)) {
    const { unit, edge } = record;
    if (edge === 'start') units = 0;
    if (unit === undefined) continue;
    const { cells, line } = unit;
    const id = `${file}:${textOf(cells, 'id') || units + 1}`;
    const sides = sidesOf(unit);
    units++;
    if (typeof sides === 'string') tally.leaveOut({ file, line }, sides);
    else
      yield {
        record: { line, id: uniqueId(id), ...sides, label: textOf(cells, 'label') || undefined },
        number: units,
        file,
      };
  }
}
