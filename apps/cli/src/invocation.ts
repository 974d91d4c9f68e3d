import {
  type Context,
  type Dictionary,
  type Document,
  type Encoder,
  type Pair,
  type Registry,
  SIDES,
  type Sides,
  type Table,
} from '@isogloss/core';
import {
  createSkipList,
  type ReadOptions,
  readDictionary,
  readDocuments,
  readMatrix,
  readPairs,
  type WriteOptions,
  writeTable,
} from '@isogloss/formats';
import {
  loadModel,
  type Model,
  openEncoder,
  openRuntime,
  type Runtime,
  withPairVectors,
  withVectors,
} from '@isogloss/pipeline';
import { ensureHeap } from '@isogloss/threads';
import type { DictionaryFlags } from './dictionary-flags.js';
import type { EncoderFlags } from './encoder-flag.js';
import type { InputFlags, OutputFlags, RuntimeFlags, VectorFlags } from './options.js';
import { type GuardedFlags, skipListPath } from './path-flags.js';
import type { PropertyFlags } from './property-flag.js';
import { type TagFlags, withTags } from './tags-flag.js';
import { openTerminal } from './terminal.js';

export type CommonFlags = RuntimeFlags &
  EncoderFlags &
  InputFlags &
  OutputFlags &
  PropertyFlags &
  TagFlags &
  VectorFlags &
  GuardedFlags;

/** What a command works with: its runtime, and files read and written as its flags say. */
export interface Invocation {
  readonly runtime: Runtime;
  /** To spread into the options of a library call. */
  readonly run: { readonly registry: Registry; readonly context: Context };
  readonly encoder?: Encoder;
  readonly reading: ReadOptions;
  readonly writing: WriteOptions;
  documents(path: string, language?: string, vectors?: string): AsyncIterable<Document>;
  /** Files of pairs and folders of them, or two parallel files or folders. */
  pairs(paths: readonly string[], languages?: Sides<string>, vectors?: VectorFlags): AsyncIterable<Pair>;
  dictionary(flags: DictionaryFlags, languages: Sides<string>): Promise<Dictionary | undefined>;
  openModel(path: string): Promise<Model>;
  write(table: Table): Promise<void>;
  note(message: string): void;
}

export async function invoke(
  flags: CommonFlags,
  work: (invocation: Invocation) => Promise<void>,
): Promise<void> {
  const terminal = await openTerminal(flags.quiet ?? false);
  const { note, progress } = terminal;
  const runtime = await openRuntime({
    threads: flags.threads,
    memory: flags.memory,
    backend: flags.backend,
    seed: flags.seed,
    plugins: flags.plugin,
    note,
    progress,
  });
  const { registry, context } = runtime;
  const skipPath = skipListPath(flags);
  const skipList = skipPath === undefined ? undefined : createSkipList(skipPath);
  const general: ReadOptions = {
    encoding: flags.encoding,
    onError: flags.onError,
    onSkip: skipList?.add,
    onOpen: (path) => flags.guard.reads(path),
    note,
    registry,
  };
  const reading: ReadOptions = {
    ...general,
    format: flags.inputFormat,
    columns: flags.columns,
    marks: flags.tags,
  };
  const ofVectors: ReadOptions = { ...general, format: flags.vectorsFormat };
  const writing: WriteOptions = {
    format: flags.format,
    output: flags.output,
    properties: flags.property,
    registry,
    note,
    onOpen: (path) => flags.guard.writes(path, '--output'),
  };
  try {
    if (flags.format !== undefined) registry.configure('writer', flags.format);
    const encoder = flags.encoder === undefined ? undefined : await openEncoder(flags.encoder, { registry });
    await work({
      encoder,
      runtime,
      run: { registry, context },
      reading,
      writing,
      async *documents(path, language, vectors) {
        const documents = whileHeapLasts(readDocuments(path, { ...reading, language, provenance: true }));
        yield* vectors === undefined
          ? documents
          : withVectors(documents, await readMatrix(vectors, ofVectors), vectors);
      },
      async *pairs(paths, languages, vectors = {}) {
        let pairs = whileHeapLasts(readPairs(paths, { ...reading, languages }));
        for (const side of SIDES) {
          const path = vectors[`${side}Vectors`];
          if (path !== undefined)
            pairs = withPairVectors(pairs, side, await readMatrix(path, ofVectors), path);
        }
        yield* pairs;
      },
      dictionary: async ({ dictionary, dictionaryFormat, reverseDictionary }, languages) =>
        dictionary === undefined
          ? undefined
          : readDictionary(dictionary, {
              ...general,
              format: dictionaryFormat,
              reverse: reverseDictionary,
              languages,
            }),
      openModel: (path) => loadModel(path, { registry, context, encoder }),
      write: (table) => writeTable(flags.tags ? withTags(table, note) : table, writing),
      note,
    });
    if (await skipList?.save()) note(`What was skipped is listed in ${skipPath}.`);
  } finally {
    terminal.close();
    runtime.close();
  }
}

const RECORDS_BETWEEN_LOOKS = 64;

/** Most commands keep what they read. The iterator is wrapped by hand, as a generator would slow every record. */
function whileHeapLasts<T>(records: AsyncIterable<T>): AsyncIterable<T> {
  const iterator = records[Symbol.asyncIterator]();
  let count = 0;
  const next = (): Promise<IteratorResult<T>> => {
    if (++count % RECORDS_BETWEEN_LOOKS === 0) ensureHeap();
    return iterator.next();
  };
  return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
}

/** Six decimals: what single precision can vouch for. */
export function rounded(score: number): number {
  return Math.round(score * 1e6) / 1e6;
}
