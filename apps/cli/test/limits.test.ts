import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { BIN, demoPairs, jsonLines, scratch } from './harness.js';

const { folder, write, output, run } = scratch();
const inShell = (script) => [
  'bash',
  ['-c', script, 'bash', process.execPath, BIN],
  { cwd: folder, encoding: 'utf8' },
];

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  test('a job gives what it gives without, on as many threads as there is room for', () => {
    for (const side of ['source', 'target'])
      write(side, jsonLines(demoPairs(0, 12).map((pair) => ({ text: pair[side] }))));
    const { stdout, stderr } = spawnSync(
      ...inShell('ulimit -v 8000000; "$@" align source <(cat target) --langs en,es --threads 8'),
    );
    expect(stderr).toContain('room for 2 of the 8 threads');
    expect(stdout).toBe(output('align source target --langs en,es --threads 1'));
  });

  test('the exit status and signals pass through', async () => {
    expect(spawnSync(...inShell('ulimit -v 8000000; "$@" align')).status).toBe(2);
    const waiting = spawn(...inShell('ulimit -v 8000000; exec "$@" align - --langs en,es --threads 8'));
    await once(waiting.stderr, 'data');
    waiting.kill('SIGTERM');
    // The streams close only when both processes have ended.
    expect(await once(waiting, 'close')).toEqual([null, 'SIGTERM']);
  });
});

test('input that outgrows the heap is refused with a remedy', () => {
  write('long.txt', `${'The ferry leaves at seven. '.repeat(400)}\n`.repeat(9000));
  const { status, stderr } = spawnSync(
    ...inShell('"$1" --max-old-space-size=64 "$2" align long.txt target --langs en,es --threads 1'),
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*--max-old-space-size=1024\n$/)]);
});

test('an alignment that cannot fit is refused as soon as it is read', () => {
  write('many.txt', 'The ferry leaves at seven.\n'.repeat(40_000));
  const words = 'align many.txt many.txt --langs en,es --no-language-check --threads 1';
  expect(run(`${words} --memory 32M`).stderr).toMatch(/^error: Holding 80,000 documents would take/m);
  const { stderr } = spawnSync(...inShell(`"$1" --max-old-space-size=64 "$2" ${words}`));
  expect(stderr).toMatch(/^error: .*heap limit of 64 MiB/m);
});
