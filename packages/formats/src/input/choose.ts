import {
  type Choice,
  createRegistry,
  type Input,
  IsoglossError,
  type Reader,
  type Registry,
} from '@isogloss/core';
import { formatPlugins } from '../plugins.js';
import { hasExtension } from './names.js';
import { ensureReadFormat, isPlainText } from './not-text.js';
import type { ReadOptions } from './options.js';

export type Content = 'documents' | 'pairs' | 'dictionary' | 'links' | 'matrix';

export interface NamedReader {
  readonly name: string;
  readonly reader: Reader;
}

export const builtIn: Registry = createRegistry(formatPlugins);

/** The reader for a file that no other one claims. */
const PLAIN: Record<Content, string> = {
  documents: 'lines',
  pairs: 'tsv',
  dictionary: 'muse',
  links: 'tsv',
  matrix: 'npy',
};

/** The option decides; then the extension; then the first lines. Later plugins come before earlier ones. */
export function chooseReader<C extends Content>(
  content: C,
  input: Input,
  { format, registry = builtIn }: ReadOptions,
): Reader & Required<Pick<Reader, C>> {
  const all = readersOf(registry);
  const able = all.filter(({ reader }) => reader[content] !== undefined);
  // People give .txt to files of every format.
  const claims = ({ reader }: NamedReader): boolean =>
    hasExtension(input.name, reader.extensions) && !hasExtension(input.name, ['.txt']);
  if (format === undefined && !all.some(claims) && !isPlainText(input)) ensureReadFormat(input.name);
  const chosen =
    format === undefined
      ? (trecNamedTsv(able, input) ??
        able.findLast(claims) ??
        recognized(able, input) ??
        all.findLast(claims) ??
        able.find(({ name }) => name === PLAIN[content]))
      : readerNamed(format, registry);
  if (chosen?.reader[content] !== undefined) return chosen.reader as Reader & Required<Pick<Reader, C>>;
  const problem =
    chosen === undefined ? 'The format is not known.' : `The format "${chosen.name}" holds no ${content}.`;
  const names = able.map(({ name }) => name).sort();
  throw new IsoglossError(format === undefined ? 'input' : 'usage', problem, {
    place: { file: input.name },
    remedy: `Formats for ${content}, which --input-format takes: ${names.join(', ')}.`,
  });
}

/** TREC's runs and qrels are often named .tsv, and a table would take their constant second column for the target. */
function trecNamedTsv(able: readonly NamedReader[], input: Input): NamedReader | undefined {
  const trec = able.filter(({ name }) => name === 'trec' || name === 'qrels');
  return trec.length > 0 && hasExtension(input.name, ['.tsv']) ? recognized(trec, input) : undefined;
}

function recognized(candidates: readonly NamedReader[], input: Input): NamedReader | undefined {
  const lines = input.firstLines().map(({ text }) => text);
  if (lines.length === 0) return undefined;
  return candidates.findLast(({ reader }) => reader.recognizes?.(lines, input.name));
}

export function readerNamed(format: Choice, registry: Registry): NamedReader {
  return {
    name: typeof format === 'string' ? format : format.name,
    reader: registry.create('reader', format),
  };
}

const made = new WeakMap<Registry, NamedReader[]>();

/** A reader that cannot be made without options is used only when it is named. */
export function readersOf(registry: Registry): NamedReader[] {
  const readers =
    made.get(registry) ??
    registry
      .list('reader')
      .filter((plugin) => plugin.options.safeParse({}).success)
      .map(({ name }) => readerNamed(name, registry));
  made.set(registry, readers);
  return readers;
}
