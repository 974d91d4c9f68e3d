import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demoPairs, jsonLines, scratch } from '../../apps/cli/test/harness.js';
import { ROOT } from '../workspace.js';

const { folder, write } = scratch();
write('tiny.jsonl', jsonLines(demoPairs(0, 20)));
write('hundred.jsonl', jsonLines(demoPairs(0, 100)));

const bench = (script, words) =>
  spawnSync(process.execPath, [join(ROOT, 'bench', script), ...words.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });

test.each(['jobs.js', 'index.js'])('%s --help prints the usage and times nothing', (script) => {
  expect(bench(script, '--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^node bench/) });
});

test.each([
  ['hundred.jsonl --pairs 7', '--pairs must be from 4 to 6'],
  ['hundred.jsonl --pairs some', '--pairs must be from 4 to 6'],
  ['tiny.jsonl', 'has 20 pairs, too few'],
  ['missing.jsonl', 'missing.jsonl'],
])('jobs.js %s is refused in one line', (words, message) => {
  const { status, stdout, stderr } = bench('jobs.js', words);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
});
