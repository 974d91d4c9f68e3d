import { expect, test } from 'vitest';
import { readDictionary, readDocuments, readLinks, readPairs } from '../src/index.js';
import { all, file, pairs, withNotes } from './helpers.js';

const withIds = (name, ids) => file(name, ids.map((id) => `${JSON.stringify({ id, text: id })}\n`).join(''));

test('two files with the same ids in another order are refused', async () => {
  const paths = [withIds('en.jsonl', ['a', 'b', 'c', 'd']), withIds('fr.jsonl', ['a', 'c', 'd', 'b'])];
  await expect(pairs(paths)).rejects.toThrow(/different orders: "b" stands beside "c"/);
});

test('two files with ids of their own are paired by position, with a note', async () => {
  const [options, notes] = withNotes();
  const paths = [withIds('en.jsonl', ['en1', 'en2']), withIds('fr.jsonl', ['fr1', 'fr2'])];
  expect(await pairs(paths, options)).toHaveLength(2);
  expect(notes).toEqual([expect.stringMatching(/by position, though the ids differ in 2 /)]);
});

test.each([
  ['pairs', (path, options) => all(readPairs(path, options))],
  ['documents', (path, options) => all(readDocuments(path, options))],
  ['pairs of ids', (path, options) => all(readLinks(path, options))],
  ['entries', readDictionary],
])('a file with no %s gets a note', async (content, read) => {
  const [options, notes] = withNotes();
  const path = file('empty.jsonl', '\n');
  await read(path, options);
  expect(notes).toEqual([`No ${content} were found in ${path}.`]);
});

test('the tables of both directions give each entry both probabilities', async () => {
  const [options, notes] = withNotes();
  const forward = file('lex.f2e', 'maison house 0.75\nfoyer house 0.25\n');
  const backward = file('lex.e2f', 'house maison 0.5\nhome maison 0.5\n');
  expect(await readDictionary([forward, backward, file('more.txt', 'cat chat\n')], options)).toEqual({
    source: ['house', 'house', 'home', 'cat'],
    target: ['maison', 'foyer', 'maison', 'chat'],
    targetGivenSource: Float32Array.of(0.75, 0.25, 0, 1),
    sourceGivenTarget: Float32Array.of(0.5, 0, 0.5, 1),
  });
  expect(notes).toEqual([
    expect.stringMatching(/lex\.e2f goes the other way/),
    expect.stringMatching(/no weights/),
  ]);
});
