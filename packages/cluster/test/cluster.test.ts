import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { inspect } from 'node:util';
import { createClusterExecutor, serveJobs } from '@isogloss/cluster';
import { allocate, defaultContext, IsoglossError, localExecutor } from '@isogloss/core';
import { Redis } from 'ioredis';
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from 'vitest';
import { freePort, hasRedis, NO_REDIS, startRedis } from './redis.js';

const PASSWORD = 'open/sesame#1';
const scratch = mkdtempSync(join(tmpdir(), 'isogloss-cluster-'));
const executor = localExecutor({ context: defaultContext, plugins: [] });
const until = (check) => vi.waitFor(check, { timeout: 60_000 });
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

const echo = { module: '', name: 'echo', run: (value) => value };
const refuse = {
  module: '',
  name: 'refuse',
  run() {
    throw new IsoglossError('limit', 'Too large.', { remedy: 'Send less.' });
  },
};

afterEach(() => vi.unstubAllEnvs());
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe('with no Redis', () => {
  test('a closed port is an error for callers and workers, and shows no password', async () => {
    const port = await freePort();
    const settings = { redis: `redis://me:sesame@127.0.0.1:${port}`, folder: scratch };
    for (const open of [createClusterExecutor, serveJobs]) {
      const error = await failureOf(open({ ...settings, jobs: [], executor }));
      expect(error.message).toContain(
        `Redis at redis://127.0.0.1:${port} cannot be used: connect ECONNREFUSED`,
      );
      expect(inspect(error)).not.toContain('sesame');
    }
  });

  test('a server that never answers is an error', async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    onTestFinished(() => silent.close());
    await once(silent, 'listening');
    const opening = createClusterExecutor({ redis: `127.0.0.1:${silent.address().port}`, folder: scratch });
    await expect(opening).rejects.toThrow(/no answer in 10 seconds|timed out/);
  });

  test("rediss:// sends the server's name", async () => {
    const names = new Set();
    const SNICallback = (name, answer) => {
      names.add(name);
      answer(new Error('This server has no certificate.'));
    };
    const server = createTlsServer({ SNICallback }).listen(0, 'localhost');
    onTestFinished(() => server.close());
    await once(server, 'listening');
    await failureOf(
      createClusterExecutor({ redis: `rediss://localhost:${server.address().port}`, folder: scratch }),
    );
    expect([...names]).toEqual(['localhost']);
  });

  test.each([
    'http://:sesame@HOST',
    'redis://:open/sesame@HOST',
    'redis://:sesame%@HOST',
    'redis://HOST/sesame@HOST',
    'redis://HOST#sesame@HOST',
  ])('the address %s is refused without being quoted', async (form) => {
    const redis = form.replaceAll('HOST', `127.0.0.1:${await freePort()}`);
    const error = await failureOf(createClusterExecutor({ redis, folder: scratch }));
    expect(error.code).toBe('usage');
    expect(inspect(error)).not.toContain('sesame');
  });
});

describe('on a real Redis', () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let folder: string;
  beforeAll(async () => {
    if (hasRedis) redis = await startRedis(PASSWORD);
  });
  afterAll(() => redis?.stop());
  beforeEach(({ skip }) => {
    skip(!hasRedis, NO_REDIS);
    folder = mkdtempSync(join(scratch, 'shared-'));
  });

  async function open(make, options) {
    const opened = await make({ redis: redis.url, folder, ...options });
    onTestFinished(() => opened.close());
    return opened;
  }
  const caller = (options) => open(createClusterExecutor, options);
  const worker = (options) => open(serveJobs, { jobs: [echo, refuse], executor, ...options });
  const filesOfRun = () => readdirSync(join(folder, readdirSync(folder)[0]));

  test('a node of a Redis Cluster is refused by callers and workers', async () => {
    const bus = ['--cluster-port', `${await freePort()}`];
    const node = await startRedis(PASSWORD, ['--cluster-enabled', 'yes', ...bus], folder);
    onTestFinished(() => node.stop());
    for (const start of [caller, worker])
      await expect(start({ redis: node.url })).rejects.toThrow('Redis Cluster, which cannot be used');
  });

  test('a worker tells, once, what Redis refuses it, and works when that is mended', async () => {
    const own = await startRedis(PASSWORD, ['--min-replicas-to-write', '1']);
    const admin = new Redis(own.url);
    onTestFinished(() => own.stop());
    const notes = [];
    await worker({ redis: own.url, note: (note) => notes.push(note) });
    await until(() => expect(notes.join()).toContain('NOREPLICAS'));
    await admin.config('SET', 'min-replicas-to-write', '0');
    admin.disconnect();
    expect(await (await caller({ redis: own.url })).run(echo, 1)).toBe(1);
    expect(new Set(notes).size).toBe(notes.length);
  });

  test('values arrive whole, a large tensor is stored once, and closing leaves nothing', async () => {
    await worker();
    const cluster = await caller();
    const model = allocate(Float32Array, 50_000).map((_, at) => at / 7);
    const values = [
      null,
      'é\ud800',
      { model, rest: [Infinity, Int8Array.of(1, -2), model.subarray(3, 6)] },
      [model.slice()],
    ];
    expect(await Promise.all(values.map((value) => cluster.run(echo, value)))).toEqual(values);
    expect(filesOfRun()).toEqual([expect.stringMatching(/^[0-9a-f]{64}$/)]);
    await cluster.close();
    expect(readdirSync(folder)).toEqual([]);
  });

  test("a job's error keeps its code, and only listed jobs run", async () => {
    await worker();
    const cluster = await caller();
    expect(await failureOf(cluster.run(refuse, 1))).toMatchObject({
      code: 'limit',
      message: expect.stringMatching(/^On the worker .*: Too large. Send less.$/),
    });
    await expect(cluster.run({ ...echo, name: 'other' }, 1)).rejects.toThrow('It runs only: echo, refuse.');
  });

  test('a worker with another version, plugin or folder says so', async () => {
    const plugin = { kind: 'measure', name: 'jaccard', codeHash: 'a' };
    await worker({ version: '1', plugins: [plugin] });
    const run = async (options) => (await caller({ version: '1', ...options })).run(echo, 1);
    expect(await run({ plugins: [plugin] })).toBe(1);
    await expect(run({ version: '2' })).rejects.toThrow('It runs version "1", and the caller "2"');
    await expect(run({ plugins: [{ ...plugin, codeHash: 'b' }] })).rejects.toThrow(
      'another version of the measure "jaccard"',
    );
    await expect(run({ folder: join(folder, 'other') })).rejects.toThrow('the same --shared-folder');
  });

  test('waiting with no worker says so, and damage in the folder is found', async () => {
    const notes = [];
    const failure = failureOf((await caller({ note: (note) => notes.push(note) })).run(echo, 1));
    await until(() =>
      expect(notes).toEqual([
        expect.stringMatching(/^No worker is connected.*--redis redis:\/\/127.0.0.1:\d+$/),
      ]),
    );
    writeFileSync(join(folder, readdirSync(folder)[0], filesOfRun()[0]), 'other bytes');
    await worker();
    expect((await failure).message).toContain('damaged');
  });

  test('a wrong password is an error, and the right one may come from the environment', async () => {
    const error = await failureOf(caller({ redis: `redis://:sesame@127.0.0.1:${redis.port}` }));
    expect(error.message).toContain('WRONGPASS');
    expect(inspect(error)).not.toContain('sesame');
    await expect(caller({ redis: `127.0.0.1:${redis.port}` })).rejects.toThrow('NOAUTH');
    vi.stubEnv('ISOGLOSS_REDIS_PASSWORD', PASSWORD);
    await worker({ executor: { ...executor, concurrency: 7 } });
    expect((await caller({ redis: `127.0.0.1:${redis.port}` })).concurrency).toBe(14);
  });

  test('the default folder is private, and only abandoned runs are cleared from it', async () => {
    vi.stubEnv('XDG_CACHE_HOME', folder);
    const shared = join(folder, 'isogloss', 'cluster');
    const [abandoned, other, recent] = [
      `run-${crypto.randomUUID()}`,
      'mine',
      `run-${crypto.randomUUID()}`,
    ].map((name) => join(shared, name));
    for (const path of [abandoned, other, recent]) mkdirSync(path, { recursive: true });
    for (const path of [abandoned, other]) utimesSync(path, 0, 0);
    await caller({ folder: undefined });
    expect(statSync(shared).mode & 0o777).toBe(0o700);
    expect([abandoned, other, recent].map(existsSync)).toEqual([false, true, true]);
  });

  test('a Redis that stays away fails the jobs, and later ones at once', async () => {
    const cluster = await caller({ patienceSeconds: 1 });
    await worker();
    await redis.stop();
    await expect(cluster.run(echo, 1)).rejects.toThrow('did not serve for 1 seconds');
    await expect(cluster.run(echo, 2)).rejects.toThrow('did not serve');
  });
});
