import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { freePort, hasRedis, NO_REDIS, startRedis } from '../../../packages/cluster/test/redis.js';
import { BIN, demoPairs, jsonLines, rowsOf, scratch } from './harness.js';

const { folder, path, write, read, run, output } = scratch();
const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });

// While the file `hold` exists, a job that uses this measure stops in the middle, and says in which process.
const PLUGIN = `
import { existsSync, writeFileSync } from 'node:fs';
import { defineMeasure } from '@isogloss/core';
export default defineMeasure({
  name: 'jaccard',
  score({ n11, n10, n01 }) {
    while (existsSync('hold')) {
      writeFileSync('held-' + process.pid, '');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
    return n11 / (n11 + n10 + n01);
  },
});`;

test('an unreachable Redis is an error', async () => {
  const port = await freePort();
  const { status, stderr } = run(
    `worker --redis redis://:sesame@127.0.0.1:${port} --shared-folder shared --threads 1`,
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: Redis at redis:\/\/127.0.0.1:\d+ cannot be used/);
  expect(stderr).not.toContain('sesame');
});

describe('two workers equal a local run', () => {
  const started = [];
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let workers: ReturnType<typeof start>[];

  function start(words) {
    const cluster = `--redis ${redis.url} --shared-folder shared --threads 1`;
    const child = spawn(process.execPath, [BIN, ...`${words} ${cluster}`.split(' ')], { cwd: folder });
    const state = { child, stdout: '', stderr: '', ended: once(child, 'close').then(([status]) => status) };
    for (const stream of ['stdout', 'stderr'])
      child[stream].setEncoding('utf8').on('data', (text) => {
        state[stream] += text;
      });
    started.push(state);
    return state;
  }

  async function outputOf(command) {
    expect(await command.ended, command.stderr).toBe(0);
    return command.stdout;
  }

  const startWorker = () => start('worker --plugin ./jaccard.mjs --lease 4');
  const jobsOf = (name) =>
    workers.flatMap(({ stderr }) => stderr.match(new RegExp(`Started ${name}`, 'g')) ?? []).length;

  /** Starts the experiment, and returns when both workers are in the middle of a cell. */
  async function startHeld(results) {
    for (const name of readdirSync(folder)) if (name.startsWith('held-')) rmSync(path(name));
    write('hold', '');
    const caller = start(`run experiment.json -o ${results}`);
    await until(() =>
      expect(workers.map(({ child }) => existsSync(path(`held-${child.pid}`)))).toEqual([true, true]),
    );
    return caller;
  }

  beforeAll(async () => {
    if (!hasRedis) return;
    redis = await startRedis('sesame');
    write('jaccard.mjs', PLUGIN);
    write('pairs.jsonl', jsonLines(demoPairs(0, 60)));
    const experiment = {
      version: 1,
      data: 'pairs.jsonl',
      languages: ['en', 'es'],
      plugins: ['./jaccard.mjs'],
      split: { folds: 4 },
    };
    write(
      'experiment.json',
      JSON.stringify({ ...experiment, methods: [{ label: 'own', measure: 'jaccard' }] }),
    );
    workers = [startWorker(), startWorker()];
    output('run experiment.json -o local --threads 1');
    output('train pairs.jsonl --langs en,es -o model.safetensors --threads 1');
  });
  beforeEach(({ skip }) => skip(!hasRedis, NO_REDIS));
  afterAll(async () => {
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all([...started.map(({ ended }) => ended), redis?.stop()]);
  });

  test('when one is killed in the middle of a cell', async () => {
    const caller = await startHeld('killed');
    workers[0].child.kill('SIGKILL');
    await workers[0].ended;
    rmSync(path('hold'));
    await outputOf(caller);
    expect(read('killed/results.json')).toBe(read('local/results.json'));
    expect(jobsOf('experimentCell')).toBeGreaterThan(4);
    workers[0] = startWorker();
  });

  test('when Redis restarts and has lost its data', async () => {
    const caller = await startHeld('restarted');
    await redis.stop();
    await until(() => expect(caller.stderr).toContain('is not serving'));
    await redis.start();
    rmSync(path('hold'));
    await outputOf(caller);
    expect(read('restarted/results.json')).toBe(read('local/results.json'));
  });

  test.for(['SIGINT', 'SIGTERM'])('and a caller withdraws its jobs on %s', async (signal) => {
    const before = jobsOf('experimentCell');
    const caller = await startHeld(signal);
    caller.child.kill(signal);
    await caller.ended;
    expect(caller.child.signalCode).toBe(signal);
    expect(caller.stderr).not.toContain('error');
    expect(existsSync(path(`${signal}/results.json`))).toBe(false);
    expect(readdirSync(path('shared'))).toEqual([]);
    rmSync(path('hold'));
    // Its two cells that were still queued would start before the four of the next run.
    await outputOf(start(`run experiment.json -o ${signal}`));
    expect(jobsOf('experimentCell') - before).toBe(2 + 4);
  });

  test('on the groups of a crawl', async () => {
    for (const side of ['source', 'target']) {
      const pages = demoPairs(60, 120).map((pair, at) => ({
        id: `${at}`,
        text: pair[side],
        url: `http://site${at % 5}.test/${side}/${at}`,
      }));
      write(`${side}-pages.jsonl`, jsonLines(pages));
    }
    const command = 'align source-pages.jsonl target-pages.jsonl -m model.safetensors --group-by host';
    const local = output(`${command} --threads 1`);
    expect(rowsOf(local).length).toBeGreaterThan(40);
    expect(await outputOf(start(command))).toBe(local);
    expect(jobsOf('alignGroupJob')).toBeGreaterThanOrEqual(5);
  });

  test('on the blocks of one alignment in two stages', async () => {
    // Two shards of sources and three of targets, made of short pieces to keep it quick.
    const pairs = demoPairs(0, 1700);
    for (const [side, count] of [
      ['source', 2100],
      ['target', 4200],
    ]) {
      const piece = (at) => pairs[at % 1700][side].slice(30 * Math.floor(at / 1700)).slice(0, 30);
      write(
        `${side}.jsonl`,
        jsonLines(Array.from({ length: count }, (_, at) => ({ text: `${piece(at)} ${at}` }))),
      );
    }
    const command = 'align source.jsonl target.jsonl -m model.safetensors --threshold 0 --format jsonl';
    const local = output(`${command} --threads 1`);
    expect(local.split('\n').length).toBeGreaterThan(1000);
    expect(await outputOf(start(command))).toBe(local);
    expect(jobsOf('targetBlockJob')).toBeGreaterThanOrEqual(3);
    expect(jobsOf('sourceBlockJob')).toBeGreaterThanOrEqual(2);
  });

  test('but fail a cell whose plugin they were not given, or were given in another version', async () => {
    write('jaccard.mjs', PLUGIN.replace('return n11', 'return 2 * n11'));
    write('other.mjs', PLUGIN.replace('jaccard', 'other'));
    const methods = ['jaccard', 'other'].map((measure) => ({ label: measure, measure }));
    write(
      'plugins.json',
      JSON.stringify({
        ...JSON.parse(read('experiment.json')),
        plugins: ['./jaccard.mjs', './other.mjs'],
        methods,
      }),
    );
    const caller = start('run plugins.json -o plugins');
    expect(await caller.ended).toBe(1);
    expect(caller.stderr).toMatch(/has other code .* "jaccard"/);
    expect(caller.stderr).toContain('has not loaded the measure "other"');
  });

  test('and stop when asked, leaving no file and having shown no password', async () => {
    for (const { child } of workers) child.kill('SIGTERM');
    expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual([0, 0]);
    expect(readdirSync(path('shared'))).toEqual([]);
    expect(started.map(({ stdout, stderr }) => stdout + stderr).join('')).not.toContain('sesame');
  });
});
