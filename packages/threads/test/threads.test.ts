import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { threadId } from 'node:worker_threads';
import { defineMeasure } from '@isogloss/core';
import { createTeam, createThreadExecutor, importPluginModule } from '@isogloss/threads';
import { afterAll, describe, expect, it } from 'vitest';
import { job, task } from './work.js';

const team = createTeam({ threads: 2 });
const folder = mkdtempSync(join(tmpdir(), 'isogloss-threads-'));
afterAll(() => {
  team.close();
  rmSync(folder, { recursive: true });
});

const meeting = () => new Int32Array(new SharedArrayBuffer(4));
const threadsOf = (outputs) => new Set(outputs.map(({ threadId }) => threadId));
const report = (on, blocks = 2) => on.map(task, { action: 'report', meeting: meeting() }, blocks);
const refusal = {
  name: 'IsoglossError',
  code: 'input',
  message: 'a.tsv:3: Bad pair. Mend it.',
  place: { file: 'a.tsv', line: 3 },
};
const homeless = defineMeasure({ name: 'homeless', score: () => 1 });

/** A lone file in a folder with no node_modules. */
async function lonePlugin(factor: number) {
  const file = join(folder, 'times.mjs');
  writeFileSync(
    file,
    `import { defineMeasure } from '@isogloss/core';
    export default defineMeasure({ name: 'times', score: ({ n11 }) => ${factor} * n11 });`,
  );
  const module = `${pathToFileURL(file)}?factor=${factor}`;
  return { ...((await importPluginModule(module)).default as typeof homeless), module, codeHash: 'abc' };
}

describe('a team', () => {
  it('returns outputs in order from both threads, and reports progress to the end', () => {
    const progress: number[] = [];
    const outputs = team.map(task, { action: 'report', meeting: meeting() }, 40, {
      onProgress: (done) => progress.push(done),
    });
    expect(outputs.map(({ block }) => block)).toEqual([...Array(40).keys()]);
    expect(threadsOf(outputs).size).toBe(2);
    expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
    expect(progress.at(-1)).toBe(40);
    expect(team.map(task, { action: 'report' }, 0)).toEqual([]);
  });

  it("keeps the code, message and place of a worker's error", () => {
    expect(() => team.map(task, { action: 'refuse', meeting: meeting() }, 2)).toThrow(
      expect.objectContaining(refusal),
    );
  });

  it('throws the error that one thread would have met', () => {
    for (let round = 0; round < 20; round++)
      expect(() => team.map(task, { action: 'refuseFromTwo', meeting: meeting() }, 9)).toThrow('Block 2');
  });

  it('reports a worker that dies, and replaces it', () => {
    expect(() => team.map(task, { action: 'exit', meeting: meeting() }, 2)).toThrow(/stopped.*code 7/);
    expect(threadsOf(report(team)).size).toBe(2);
  });

  it('loads a lone plugin on a worker, and an edited one afresh', async () => {
    for (const factor of [2, 5]) {
      const tool = { plugin: await lonePlugin(factor), options: {} };
      const outputs = team.map(task, { action: 'score', meeting: meeting() }, 2, { tool });
      expect(outputs.map(({ score }) => score)).toEqual([3 * factor, 3 * factor]);
      expect(threadsOf(outputs).size).toBe(2);
    }
  });

  it('does by itself what a worker cannot load', () => {
    const tool = { plugin: homeless, options: {} };
    expect(threadsOf(team.map(task, { action: 'score' }, 50, { tool })).size).toBe(1);
    expect(threadsOf(team.map({ ...task, name: 'absent' }, { action: 'report' }, 50)).size).toBe(1);
  });

  it('may be used inside its own map', () => {
    const outer = {
      ...task,
      name: 'absent',
      open: () => () => team.map(task, { action: 'report' }, 3).length,
    };
    expect(team.map(outer, {}, 2)).toEqual([3, 3]);
  });

  it('lets the caller do other work meanwhile, with the workers that have finished', () => {
    const [held, inner] = [meeting(), []];
    const meanwhile = () => {
      // The worker takes the one block, and is held there until the caller arrives too.
      Atomics.wait(held, 0, 0, 60_000);
      inner.push(team.map(task, { action: 'report' }, 3));
      Atomics.add(held, 0, 1);
      Atomics.notify(held, 0);
      while (threadsOf(inner.at(-1)).size < 2) inner.push(team.map(task, { action: 'dawdle' }, 4));
    };
    const outer = team.map(task, { action: 'report', meeting: held }, 1, { meanwhile });
    expect(inner[0]).toEqual([0, 1, 2].map((block) => ({ block, threadId })));
    expect(inner.at(-1).map(({ block }) => block)).toEqual([0, 1, 2, 3]);
    expect(outer).toHaveLength(1);
    expect(outer[0].threadId).not.toBe(threadId);
  });

  it("throws the error of the caller's own work before any block's", () => {
    const meanwhile = () => {
      throw new RangeError('Mine');
    };
    expect(() => team.map(task, { action: 'refuseFromTwo' }, 9, { meanwhile })).toThrow('Mine');
    expect(threadsOf(report(team)).size).toBe(2);
  });

  it('starts no worker until its work adds up to enough', () => {
    const idle = createTeam({ threads: 2 });
    const dawdle = (seconds) => threadsOf(idle.map(task, { action: 'dawdle' }, 20, { seconds })).size;
    report(team);
    expect(dawdle(0.01)).toBe(1);
    expect(threadsOf(idle.map(task, { action: 'report', meeting: meeting() }, 2, { seconds: 9 })).size).toBe(
      2,
    );
    idle.close();
  });

  it('shares its workers with other teams, and outlives them', () => {
    const other = createTeam({ threads: 2 });
    expect(threadsOf([...report(other), ...report(team)]).size).toBe(2);
    other.close();
    other.close();
    expect(other.map(task, { action: 'report' }, 3)).toHaveLength(3);
    expect(threadsOf(report(team)).size).toBe(2);
  });

  it('never keeps the process alive', () => {
    const program = `
      import { createTeam } from '@isogloss/threads';
      import { task } from './work.js';
      const meeting = new Int32Array(new SharedArrayBuffer(4));
      const [a, b] = createTeam({ threads: 2 }).map(task, { action: 'report', meeting }, 2);
      console.log(a.threadId !== b.threadId);`;
    const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8', timeout: 120_000 } as const;
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toMatch('true');
  });

  it.each([0, 1.5, 1e6])('cannot have %s threads', (threads) => {
    expect(() => createTeam({ threads })).toThrow(expect.objectContaining({ code: 'usage' }));
  });
});

describe('an executor', () => {
  it('runs jobs side by side, each with one thread, the plugins and a share of the memory', async () => {
    const notes: string[] = [];
    const backend = { name: 'many', factory: { module: job.module, name: 'makeBackend' } } as never;
    const plugins = [await lonePlugin(3)];
    const executor = createThreadExecutor({
      threads: 2,
      plugins,
      seed: 9,
      memory: 100,
      backend,
      note: (note) => notes.push(note),
    });
    const input = { meeting: meeting() };
    const outputs = await Promise.all([1, 2, 3].map(() => executor.run(job, input)));
    await executor.close();
    expect(threadsOf(outputs).size).toBe(2);
    expect(outputs[2]).toMatchObject({
      seed: 9,
      memory: 50,
      backend: '1 thread',
      teamSizes: [1, 1],
      plugins: ['times abc'],
    });
    expect(notes).toEqual(['Noted.', 'Noted.', 'Noted.']);
    await expect(executor.run(job, {})).rejects.toThrow('closed');
  });

  it('passes errors on, and goes on after a thread dies', async () => {
    const executor = createThreadExecutor({ threads: 1 });
    await expect(executor.run(job, { action: 'refuse' })).rejects.toMatchObject(refusal);
    await expect(executor.run(job, { action: 'exit' })).rejects.toMatchObject({ code: 'system' });
    expect(await executor.run(job, {})).toMatchObject({ seed: 0 });
    await executor.close();
  });

  it('stays on the calling thread for a plugin with no module', async () => {
    const executor = createThreadExecutor({ threads: 2, plugins: [homeless] });
    expect(executor.concurrency).toBe(1);
    expect(await executor.run({ ...job, run: (_input, host) => host.plugins.length }, {})).toBe(1);
  });
});
