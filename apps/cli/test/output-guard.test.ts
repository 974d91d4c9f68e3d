import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, openSync, symlinkSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { guardPaths } from '../src/path-flags.js';
import { createProgram } from '../src/program.js';
import { BIN, scratch } from './harness.js';

const { folder, path, run, read, write } = scratch();

const KEPT = 'The pump is off.\tLa pompe est arrêtée.\n';

beforeAll(() => {
  for (const name of ['kept.tsv', 'skipped.tsv', 'en/a.txt', 'fr/a.txt', 'store/b.txt']) write(name, KEPT);
  symlinkSync(path('en'), path('alias'));
  symlinkSync(path('store/b.txt'), path('fr/b.txt'));
  symlinkSync('new.tsv', path('dangling.tsv'));
  linkSync(path('kept.tsv'), path('hard.tsv'));
});

const commandsOf = (parent) => parent.commands.flatMap((command) => [command, ...commandsOf(command)]);

test('no flag that says that it writes a file can replace a path that any other flag or argument names', () => {
  const isFile = ({ flags }) => /<(file|npy|pairs|documents|module)/.test(flags);
  const isOutput = ({ long, description }) =>
    long === '--output' || /\b(write|save|written)\b|^list |are listed/.test(description);
  const refuses = (command, values, args = []) => {
    for (const option of command.options)
      command.setOptionValue(option.attributeName(), values.includes(option) ? path('kept.tsv') : undefined);
    command.processedArgs = args;
    const label = `${command.name()} ${values.map(({ long }) => long)}`;
    expect(() => guardPaths(command), label).toThrow(/kept\.tsv would replace/);
  };
  let outputs = 0;
  for (const command of commandsOf(createProgram())) {
    const files = command.options.filter(isFile);
    for (const output of files.filter(isOutput)) {
      outputs++;
      for (const other of files) if (other !== output) refuses(command, [output, other]);
      if (command.name() !== 'plugins') refuses(command, [output], [path('kept.tsv')]);
    }
  }
  expect(outputs).toBeGreaterThan(30);
});

test.each([
  ['a hard link', 'train kept.tsv -o hard.tsv', 'kept.tsv'],
  ['a document of a folder, through a link', 'align en fr -o alias/a.txt', 'en/a.txt'],
  [
    'the file behind a link in a folder',
    'align en fr --on-error skip --skipped s.tsv -o store/b.txt',
    'store/b.txt',
  ],
  ['the default list of skipped records', 'segments skipped.tsv --on-error skip', 'skipped.tsv'],
  ['another output, behind a link', 'align en fr -o new.tsv --duplicates dangling.tsv', 'kept.tsv'],
])('an output may not be %s', (_, line, kept) => {
  const { status, stderr } = run(`${line} --langs en,fr --threads 1`);
  expect([status, stderr, read(kept)]).toEqual([2, expect.stringMatching(/would replace/), KEPT]);
  expect(existsSync(path('new.tsv'))).toBe(false);
});

test('an output may not be the file that standard input comes from', () => {
  const words = 'segments - --langs en,fr -o kept.tsv'.split(' ');
  const stdio = [openSync(path('kept.tsv'), 'r'), 'pipe', 'pipe'];
  const { status } = spawnSync(process.execPath, [BIN, ...words], { cwd: folder, stdio });
  expect([status, read('kept.tsv')]).toEqual([2, KEPT]);
});

test('an older result is replaced, even in a folder of documents', () => {
  write('en/result.tsv', 'older');
  expect(run('align en fr --langs en,fr -o en/result.tsv --threads 1').status).toBe(0);
  expect(read('en/result.tsv')).toMatch(/^source_id/);
});
