import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const BIN = fileURLToPath(new URL('../bin/isogloss.js', import.meta.url));

const demo = readFileSync(new URL('../data/en-es.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n');

/** A spread of the bundled pairs. Runs that do not overlap share no pair. */
export const demoPairs = (from, to) =>
  Array.from({ length: to - from }, (_, at) => JSON.parse(demo[((from + at) * 37) % demo.length]));

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A folder outside the checkout, and the command run in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const run = (words, input = '') =>
    spawnSync(process.execPath, [BIN, ...(Array.isArray(words) ? words : words.split(' '))], {
      cwd: folder,
      input,
      encoding: 'utf8',
    });
  return {
    folder,
    path,
    run,
    read: (name) => readFileSync(path(name), 'utf8'),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },
    /** Standard output, of a command that must succeed. */
    output(words, input) {
      const { status, stdout, stderr } = run(words, input);
      if (status !== 0) throw new Error(`isogloss ${words} ended with ${status}:\n${stderr}`);
      return stdout;
    },
  };
}

export function rowsOf(tsv) {
  const [header, ...rows] = tsv
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((column, at) => [column, cells[at]])));
}
