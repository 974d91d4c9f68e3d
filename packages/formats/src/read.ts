import type { Dictionary, Document, Link, Matrix, Pair } from '@isogloss/core';
import { chooseReader } from './input/choose.js';
import { openInput } from './input/open.js';
import type { ReadOptions } from './input/options.js';
import { Tally } from './input/tally.js';

export async function* readDocuments(path: string, options: ReadOptions = {}): AsyncIterable<Document> {
  const input = await openInput(path, options, new Tally(options));
  let n = 0;
  for await (const { id, text, url, group } of chooseReader('documents', input, options).documents(input)) {
    n++;
    yield { id: id ?? String(n), text, url, group };
  }
}
export async function* readPairs(
  path: string | readonly [string, string],
  options: ReadOptions = {},
): AsyncIterable<Pair> {
  const input = await openInput(path as string, options, new Tally(options));
  let n = 0;
  for await (const r of chooseReader('pairs', input, options).pairs(input)) {
    n++;
    const id = r.id ?? String(n);
    yield { id, source: { id, text: r.source }, target: { id, text: r.target }, label: r.label };
  }
}
export async function readDictionary(path: string, options: ReadOptions = {}): Promise<Dictionary> {
  const input = await openInput(path, options, new Tally(options));
  const source = [],
    target = [];
  for await (const r of chooseReader('dictionary', input, options).dictionary(input)) {
    source.push(r.source);
    target.push(r.target);
  }
  return { source, target };
}
export async function* readLines(path: string, options: ReadOptions = {}): AsyncIterable<string> {
  for await (const { text } of (await openInput(path, options, new Tally(options))).lines()) yield text;
}
export async function* readLinks(path: string, options: ReadOptions = {}): AsyncIterable<Link> {
  const input = await openInput(path, options, new Tally(options));
  yield* chooseReader('links', input, options).links(input);
}
export async function readMatrix(path: string, options: ReadOptions = {}): Promise<Matrix> {
  const input = await openInput(path, options, new Tally(options));
  return chooseReader('matrix', input, options).matrix(input);
}
