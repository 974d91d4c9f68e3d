import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test, vi } from 'vitest';
import { BIN, jsonLines, scratch } from './harness.js';

const { folder, run, read, write } = scratch();

const stored = (name) =>
  fileURLToPath(
    new URL(`../../../packages/pipeline/test/fixtures/stored-v1/${name}.safetensors`, import.meta.url),
  );
const SEARCH = [
  'search',
  'texts.jsonl',
  '--queries',
  'texts.jsonl',
  '-m',
  stored('model-spelling'),
  '--threads',
  '1',
];

const shell = (script, words) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', script, 'bash', process.execPath, BIN, ...words], {
    cwd: folder,
    encoding: 'utf8',
  });

beforeAll(() =>
  write('texts.jsonl', jsonLines(Array.from({ length: 150 }, (_, at) => ({ text: `Paris ${at}` })))),
);

test('`| head` ends a long result quietly', () => {
  expect(shell('"$@" | head -n 1', [...SEARCH, '--top', '150'])).toMatchObject({
    status: 0,
    stdout: 'query_id\tdocument_id\trank\tscore\n',
    stderr: '',
  });
});

test.runIf(existsSync('/dev/full'))(
  'a full disk is an error of one line, for a result and for a stored file',
  () => {
    const index = [
      'index',
      'texts.jsonl',
      '-m',
      stored('model-spelling'),
      '-o',
      '/dev/full',
      '--threads',
      '1',
    ];
    for (const { status, stderr } of [shell('"$@" > /dev/full', SEARCH), run(index)])
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*(full|space).*\n$/)]);
  },
);

test('Ctrl-C in the middle of a result leaves the older one, and nothing else', async () => {
  write('out/older.txt', 'older');
  const words = [
    'translate',
    'text',
    '-',
    '-m',
    stored('translator-word'),
    '-o',
    'out/older.txt',
    '--threads',
    '1',
  ];
  const child = spawn(process.execPath, [BIN, ...words], { cwd: folder });
  const [errors, closed] = [child.stderr.toArray(), once(child, 'close')];
  child.stdin.write('The cat sees a dog.\n');
  const isWriting = () => readdirSync(`${folder}/out`).length > 1;
  await vi.waitUntil(() => isWriting() || child.exitCode !== null, { timeout: 120_000 });
  child.kill('SIGINT');
  expect([(await errors).join(''), await closed]).toEqual(['', [null, 'SIGINT']]);
  expect([readdirSync(`${folder}/out`), read('out/older.txt')]).toEqual([['older.txt'], 'older']);
});

test('evaluate warns of a gold file whose sides are swapped, whatever the Unicode form of its ids', () => {
  write('result.tsv', 'summer\tété\n');
  write('gold.tsv', 'été\tsummer\n'.normalize('NFD'));
  expect(run('evaluate result.tsv --gold gold.tsv').stderr).toMatch(/1 of 1 pairs.*swapped/);
});

test.each([
  ['train texts.jsonl --langs en,fr -o new --dev-source-vectors a.npy', /are for --dev/],
  ['search texts.jsonl -m MODEL --query Paris --source-vectors a.npy', /--source-vectors has no use/],
  ['search INDEX -m MODEL --query Paris --target-vectors a.npy', /--target-vectors has no use/],
  ['index texts.jsonl -m MODEL -o new --source-vectors a.npy', /--source-vectors has no use/],
  ['embed texts.jsonl -m MODEL -o new --side source --target-vectors a.npy', /--target-vectors has no use/],
])('vectors that `%s` would ignore are refused', (line, message) => {
  const files = { MODEL: stored('model-fused'), INDEX: stored('index') };
  const { status, stderr } = run([...line.split(' ').map((word) => files[word] ?? word), '--threads', '1']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
