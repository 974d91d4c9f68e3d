import { basename } from 'node:path';
import { type DictionaryRecord, definePlugin, type Input, type Reader, z } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { parseDecimal } from '../numbers.js';
import { fieldsOf, parseLines, SPACES } from '../parse-lines.js';

// In each of these tables the word that is given becomes the source, so that a row is P(target | source).

type Triple = { first: string; second: string; number: number };

function parseTriple(text: string): Triple | undefined {
  const fields = fieldsOf(text.trim(), SPACES, 3);
  const number = parseDecimal(fields?.[2] ?? '');
  return fields && number !== undefined ? { first: fields[0], second: fields[1], number } : undefined;
}

/** Leaves out the rows of the empty word, which word aligners add to explain words that have no mate. */
async function* readTable(
  input: Input,
  shape: string,
  emptyWord: string,
  entryOf: (triple: Triple) => DictionaryRecord | undefined,
): AsyncGenerator<DictionaryRecord> {
  const entries = parseLines(input, shape, (text) => {
    const triple = parseTriple(text);
    const entry = triple && entryOf(triple);
    // Rounding can take a probability a little over 1.
    return (entry?.targetGivenSource ?? 0) <= 1.001 ? entry : undefined;
  });
  for await (const entry of entries)
    if (entry.source !== emptyWord && entry.target !== emptyWord) yield entry;
}

export const mosesReader = definePlugin('reader', {
  name: 'moses',
  description: 'A lexical table from Moses: a b P(a given b)',
  create: (): Reader => ({
    extensions: ['.e2f', '.f2e', '.lex'],
    recognizes: (lines, name) => /^lex\./.test(basename(name)) && parseTriple(lines[0]) !== undefined,
    dictionary: (input) =>
      readTable(input, 'a b P(a given b)', 'NULL', ({ first, second, number }) => ({
        source: second,
        target: first,
        targetGivenSource: number,
      })),
  }),
});

export const fastAlignReader = definePlugin('reader', {
  name: 'fast-align',
  description: 'A table from fast_align -p: given⇥generated⇥ln p',
  create: (): Reader => ({
    extensions: [],
    recognizes(lines) {
      const numbers = lines.map((line) => parseTriple(line)?.number ?? 1);
      return numbers.every((number) => number <= 0) && numbers.some((number) => number < 0);
    },
    dictionary: (input) =>
      readTable(input, 'given⇥generated⇥ln p', '<eps>', ({ first, second, number }) => ({
        source: first,
        target: second,
        targetGivenSource: Math.exp(number),
      })),
  }),
});

const GIZA_NAME = /^(.*?)\.?(?:actual\.)?\b(t\d|ti|thmm)\.(?:final|\d+)(?:\.gz)?$/;

export const gizaReader = definePlugin('reader', {
  name: 'giza',
  description: 'A translation table from GIZA++: s t P(t given s), as words or as numbers with .vcb files',
  options: {
    sourceVocabulary: z
      .string()
      .optional()
      .describe('The .vcb file of the first column, from the folder of the table'),
    targetVocabulary: z
      .string()
      .optional()
      .describe('The .vcb file of the second column, from the folder of the table'),
  },
  create: ({ sourceVocabulary, targetVocabulary }): Reader => ({
    extensions: [],
    recognizes: (lines, name) =>
      GIZA_NAME.test(basename(name))
        ? parseTriple(lines[0]) !== undefined
        : lines.length > 2 && isNumbered(lines),
    async *dictionary(input) {
      const name = basename(input.name);
      const lines = input.firstLines().map(({ text }) => text);
      const hasWords = name.includes('.actual.') || lines.length === 0 || !isNumbered(lines);
      const [, prefix = '', table] = GIZA_NAME.exec(name) ?? [];
      // "ti" is the inverse table, whose first column is the trained model's target.
      const [given, generated] = table === 'ti' ? ['trg', 'src'] : ['src', 'trg'];
      const sources = hasWords
        ? undefined
        : await readVocabulary(input, sourceVocabulary ?? `${prefix}.trn.${given}.vcb`);
      const targets = hasWords
        ? undefined
        : await readVocabulary(input, targetVocabulary ?? `${prefix}.trn.${generated}.vcb`);
      const shape = hasWords ? 's t P(t given s)' : 's t P(t given s), with numbers from the .vcb files';
      yield* readTable(input, shape, 'NULL', ({ first, second, number }) => {
        const [source, target] = [
          sources ? sources.get(first) : first,
          targets ? targets.get(second) : second,
        ];
        return source === undefined || target === undefined
          ? undefined
          : { source, target, targetGivenSource: number };
      });
    },
  }),
});

function isNumbered(lines: readonly string[]): boolean {
  return lines.every((line) => /^\d+ \d+ [\d.e-]+\s*$/.test(line));
}

async function readVocabulary(table: Input, name: string): Promise<Map<string, string>> {
  const input = await table.beside(name);
  if (input === undefined) {
    throw fault(
      table,
      `This GIZA++ table numbers its words, and their list ${name} is not beside it.`,
      'Put it there, or use the table with "actual" in its name.',
    );
  }
  const words = new Map([['0', 'NULL']]);
  for await (const { first, second } of parseLines(input, 'id word count', parseTriple))
    words.set(first, second);
  return words;
}
