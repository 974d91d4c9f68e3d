import { basename } from 'node:path';
import { createRegistry, IsoglossError, type Reader, type Registry } from '@isogloss/core';
import { formatPlugins } from '../plugins.js';
import type { OpenInput } from './open.js';
import type { ReadOptions } from './options.js';

export type Content = 'documents' | 'pairs' | 'dictionary' | 'links' | 'matrix';

/** The reader for a file that no other one claims. */
const PLAIN: Partial<Record<Content, string>> = {
  documents: 'lines',
  pairs: 'tsv',
  dictionary: 'muse',
  links: 'tsv',
};

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const name = basename(path).toLowerCase().replace(/\.gz$/, '');
  return extensions.some((extension) => name.endsWith(extension));
}

/** The option decides; then the extension; then the first lines. Later plugins come before built-in ones. */
export function chooseReader<C extends Content>(
  content: C,
  input: OpenInput,
  { format, registry = createRegistry(formatPlugins) }: ReadOptions,
): Required<Pick<Reader, C>> {
  const all = readersOf(registry);
  const able = all.filter(({ reader }) => reader[content] !== undefined);
  const claims = ({ reader }: Named): boolean => hasExtension(input.name, reader.extensions);
  const recognize = (): Named | undefined => {
    const lines = input.firstLines();
    return lines.length === 0
      ? undefined
      : able.findLast(({ reader }) => reader.recognizes?.(lines, input.name));
  };
  const chosen =
    format === undefined
      ? (able.findLast(claims) ??
        recognize() ??
        all.findLast(claims) ??
        able.find(({ name }) => name === PLAIN[content]))
      : {
          name: typeof format === 'string' ? format : format.name,
          reader: registry.create('reader', format),
        };
  if (chosen?.reader[content] !== undefined) return chosen.reader as Required<Pick<Reader, C>>;
  const problem =
    chosen === undefined ? 'The format is not known.' : `The format "${chosen.name}" holds no ${content}.`;
  throw new IsoglossError(format === undefined ? 'input' : 'usage', problem, {
    place: { file: input.name },
    remedy: `Formats for ${content}: ${able
      .map(({ name }) => name)
      .sort()
      .join(', ')}.`,
  });
}

interface Named {
  readonly name: string;
  readonly reader: Reader;
}

const known = new WeakMap<Registry, Named[]>();

/** A reader that cannot be made without options is used only when it is named. */
export function readersOf(registry: Registry): Named[] {
  const readers =
    known.get(registry) ??
    registry
      .list('reader')
      .filter((plugin) => plugin.options.safeParse({}).success)
      .map(({ name }) => ({ name, reader: registry.create('reader', name) }));
  known.set(registry, readers);
  return readers;
}
