import { expect, test } from 'vitest';
import { parseSize } from '../src/parse-values.js';
import { demoPairs, jsonLines, scratch } from './harness.js';

const { run, write } = scratch();

test.each([
  ['4G', 2 ** 32],
  ['4gb', 2 ** 32],
  ['4GiB', 2 ** 32],
  ['4Gi', 2 ** 32],
  ['512m', 2 ** 29],
  ['1.5 GB', 3 * 2 ** 29],
  ['2T', 2 ** 41],
])('the size %s is read', (text, bytes) => {
  expect(parseSize(text)).toBe(bytes);
});

test.each(['', '4', '4096B', 'G', '0G', '-1G', '1,5G', '4GG'])('the size "%s" is refused', (text) => {
  expect(() => parseSize(text)).toThrow('such as 4G or 512M');
});

test('--memory limits a job', () => {
  write('pairs.jsonl', jsonLines(demoPairs(0, 40)));
  const command = 'train pairs.jsonl --langs en,es --method cca -o model.safetensors --threads 1 --memory';
  expect(run(`${command} 1K`)).toMatchObject({ status: 1, stderr: expect.stringMatching(/memory|limit/) });
  expect(run(`${command} 1G`).status).toBe(0);
});

test.each([
  ['worker --redis unused --seed 1', "unknown option '--seed'"],
  ['plugins --threads 1', "unknown option '--threads'"],
  ['inspect model.safetensors --backend wasm', "unknown option '--backend'"],
  ['demo --memory lots', "'--memory <size>' argument 'lots' is invalid"],
  ['run none.yaml --queued 20000', "'--queued <n>' argument '20000' is invalid"],
])('%s is a usage error', (command, message) => {
  expect(run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
