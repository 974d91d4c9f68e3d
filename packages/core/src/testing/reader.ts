import { IsoglossError, isIsoglossError, messageOf } from '../errors.js';
import type { Input, Reader } from '../kinds/reader.js';
import { ensure, ensureWellFormed } from './assert.js';

/** Files in no format in particular. A reader may refuse any of them, but must say why. */
const SAMPLES = ['', '\n\n', 'one\ttwo\n__proto__\tconstructor\t0.5\n', '{"text":[1,\n<a b="\n"\u0000\u001b'];

const TEXT_FIELDS = {
  documents: ['text'],
  pairs: ['source', 'target'],
  dictionary: ['source', 'target'],
  links: ['source', 'target'],
} as const;

type Listing = keyof typeof TEXT_FIELDS;

export function ensureExtensions(extensions: readonly string[]): void {
  ensure(
    extensions.every((extension) => /^\.[a-z0-9.-]+$/.test(extension) && !extension.endsWith('.gz')),
    'each extension must start with a dot, be in lower case and leave out .gz',
  );
}

export async function checkReader(reader: Reader): Promise<void> {
  ensureExtensions(reader.extensions);
  const listings = (Object.keys(TEXT_FIELDS) as Listing[]).filter((name) => reader[name] !== undefined);
  ensure(
    listings.length > 0 || reader.matrix !== undefined || reader.extract !== undefined,
    'it must have one of extract, documents, pairs, dictionary, links and matrix',
  );
  for (const sample of SAMPLES) {
    const lines = sample.split('\n').filter((line) => line !== '');
    const verdict = lines.length > 0 && (reader.recognizes?.(lines, 'sample') ?? false);
    ensure(typeof verdict === 'boolean', '`recognizes` must return true or false');
    for (const listing of listings) await allowRefusal(() => checkRecords(reader, listing, inputOf(sample)));
    await allowRefusal(async () => {
      const text = reader.extract === undefined ? '' : await reader.extract(inputOf(sample));
      ensure(typeof text === 'string', '`extract` must return a string');
    });
    await allowRefusal(async () => {
      const matrix = await reader.matrix?.(inputOf(sample));
      if (matrix !== undefined) ensureWellFormed(matrix, matrix.rows, 'its matrix');
    });
  }
}

async function checkRecords(reader: Reader, listing: Listing, input: Input): Promise<void> {
  for await (const record of reader[listing]?.(input) ?? []) {
    const fields = new Map(Object.entries(record));
    for (const name of TEXT_FIELDS[listing]) {
      ensure(
        typeof fields.get(name) === 'string',
        `each record of \`${listing}\` must have a string \`${name}\``,
      );
    }
    ensure(typeof (fields.get('id') ?? '') === 'string', 'an id must be a string');
    ensure(
      [...fields.values()].every((value) => typeof value !== 'number' || Number.isFinite(value)),
      'a record must hold no NaN or Infinity',
    );
  }
}

async function allowRefusal(read: () => Promise<void>): Promise<void> {
  try {
    await read();
  } catch (error) {
    ensure(
      isIsoglossError(error),
      `on a bad file it must give sound records, call \`input.reject\` or throw an IsoglossError (${messageOf(error)})`,
    );
  }
}

function inputOf(text: string): Input {
  const head = new TextEncoder().encode(text);
  const lines = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line, index) => ({
    text: line.replace('\n', ''),
    line: index + 1,
  }));
  let taken = false;
  async function* once<T>(items: readonly T[]): AsyncGenerator<T> {
    ensure(!taken, 'it may read its input only once, as that may be a pipe');
    taken = true;
    yield* items;
  }
  return {
    name: 'sample',
    head,
    firstLines: () => lines.filter((line) => line.text !== ''),
    bytes: () => once([head]),
    text: () => once([text]),
    lines: () => once(lines),
    beside: async () => undefined,
    reject(problem) {
      throw new IsoglossError('input', problem);
    },
    leaveOut() {},
    note() {},
  };
}
