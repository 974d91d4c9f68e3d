// Installs outside the checkout, as users do, and uses what was installed. The git install takes HEAD.
// Name some of the checks to run only those: node tooling/install/check.js alone git
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EXAMPLE_COMPILER_OPTIONS, manifestIn, PACKAGES, ROOT, readmeExample, TSC } from '../workspace.js';
import { npmInstall, pnpm, run, tarballsFor } from './commands.js';

const scratch = mkdtempSync(join(tmpdir(), 'isogloss-install-'));
const NODE_TYPES = `@types/node@${manifestIn(ROOT).devDependencies['@types/node']}`;

const CHECKS = {
  tarballs() {
    const project = join(scratch, 'from-tarballs');
    npmInstall(project, tarballs('@isogloss/cli'));
    for (const name of ['bullmq', 'koffi', 'ky', '@huggingface/transformers'])
      assert(!existsSync(join(project, 'node_modules', name)), `${name} is optional`);
    return useCommand(project);
  },

  git() {
    const project = join(scratch, 'from-git');
    npmInstall(project, [`git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`]);
    return useCommand(project);
  },

  alone() {
    for (const short of ['measures', 'solvers']) {
      const [name, project] = [`@isogloss/${short}`, join(scratch, short)];
      npmInstall(project, [...tarballs(name), NODE_TYPES]);
      const installed = readdirSync(join(project, 'node_modules', '@isogloss'));
      assert.deepEqual(installed.sort(), ['core', 'linalg', short]);
      compileAndRun(project, readmeExample(join(project, 'node_modules', name)));
    }
  },

  /** Every entry of every package loads, and its declarations compile. */
  entries() {
    const project = join(scratch, 'all');
    npmInstall(project, [...tarballs(...PACKAGES.keys()), NODE_TYPES]);
    for (const name of PACKAGES.keys())
      for (const file of ['LICENSE', 'README.md'])
        assert(existsSync(join(project, 'node_modules', name, file)), `${name} has no ${file}`);
    const entries = [...PACKAGES].flatMap(([name, { manifest }]) =>
      Object.keys(manifest.exports ?? {}).map((entry) => name + entry.slice(1)),
    );
    compileAndRun(
      project,
      entries.map((entry) => `console.log(Object.keys(await import('${entry}')));\n`).join(''),
    );
  },
};

let isPacked = false;

function tarballs(...names) {
  if (!isPacked) {
    pnpm(ROOT, 'build');
    pnpm(ROOT, '--filter', '@isogloss/*', 'pack', '--pack-destination', scratch);
    isPacked = true;
  }
  return tarballsFor(names, scratch);
}

function compileAndRun(project, code) {
  writeFileSync(join(project, 'example.ts'), code);
  writeFileSync(
    join(project, 'tsconfig.json'),
    JSON.stringify({ compilerOptions: EXAMPLE_COMPILER_OPTIONS, files: ['example.ts'] }),
  );
  run(project, process.execPath, TSC);
  assert.notEqual(run(project, process.execPath, 'example.js').trim(), '');
}

/** From a folder with no node_modules in it or above it. */
async function useCommand(project) {
  const folder = `${project}-elsewhere`;
  const bin = join(project, 'node_modules', '.bin', 'isogloss');
  mkdirSync(folder);
  assert.match(run(folder, bin, 'demo', '--threads', '2', '--quiet'), /accuracy/i);

  const pairs = readFileSync(join(ROOT, 'apps/cli/data/en-es.jsonl'), 'utf8').split('\n').slice(0, 300);
  writeFileSync(join(folder, 'pairs.jsonl'), pairs.join('\n'));
  copyFileSync(new URL('lone-plugin.js', import.meta.url), join(folder, 'lone-plugin.mjs'));
  const training =
    'train pairs.jsonl --langs en,es --method sparse-cca --measure jaccard -o model.safetensors';
  run(folder, bin, ...training.split(' '), '--plugin', './lone-plugin.mjs', '--threads', '2', '--quiet');
  assert(existsSync(join(folder, 'model.safetensors')));
  const threads = readdirSync(folder).filter((name) => name.startsWith('thread-'));
  assert.equal(threads.length, 2, 'both threads load the plugin');

  const { status, stderr } = spawnSync(bin, ['demo', '--backend', 'openblas'], {
    cwd: folder,
    encoding: 'utf8',
  });
  assert.equal(status, 1);
  assert.match(stderr, /needs the package @isogloss\/openblas/);

  // These load their libraries, or files of a package, only when they are used.
  writeFileSync(join(folder, 'en.md'), '# Pump 7\n\nOpen the valve slowly.');
  writeFileSync(join(folder, 'fr.md'), '# Pompe 7\n\nOuvrez lentement la vanne.');
  run(folder, bin, ...'segments en.md fr.md --langs en,fr --quiet -o a.xlsx --report a.html'.split(' '));
  assert.match(run(folder, bin, 'clean', 'a.xlsx', '--langs', 'en,fr', '--quiet'), /lentement/);
  await useWebApp(bin);
}

async function useWebApp(bin) {
  const server = spawn(bin, ['open', '--no-browser', '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [url] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    for (const name of ['', 'app.js', 'worker.js', 'example/files.json'])
      assert((await fetch(new URL(name, String(url)))).ok, `the web app has no /${name}`);
  } finally {
    server.kill();
  }
}

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
    assert(Object.hasOwn(CHECKS, name), `The checks are: ${Object.keys(CHECKS).join(', ')}.`);
    await CHECKS[name]();
    console.log(`ok ${name}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
