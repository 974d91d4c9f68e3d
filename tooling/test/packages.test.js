import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLE_COMPILER_OPTIONS, PACKAGES, ROOT, readmeExample, TSC } from '../workspace.js';

const packages = [...PACKAGES.values()];
const libraries = packages.filter(({ manifest }) => manifest.exports !== undefined);
const dependenciesOf = ({ dependencies = {} }) => Object.keys(dependencies);

/** A result is a comment after a `console.log`, or one of those that end the example. */
function resultsIn(example) {
  const lines = example.trimEnd().split(/\r?\n/);
  const lastCode = lines.findLastIndex((line) => !line.startsWith('//'));
  return lines.flatMap((line, at) =>
    at > lastCode || line.includes('console.log(') ? line.split('// ').slice(1) : [],
  );
}

const squeezed = (text) => text.replace(/[\s,]/g, '');

describe("the example in a package's README", () => {
  const scratch = mkdtempSync(join(tmpdir(), 'isogloss-readmes-'));
  const node = (cwd, ...words) =>
    spawnSync(process.execPath, words, { cwd, encoding: 'utf8', timeout: 120_000 });
  let compiled;
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));

  function link(project, name, target) {
    const path = join(project, 'node_modules', name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(realpathSync(target), path, 'junction');
  }

  // Each example gets a project that holds only its package and that package's dependencies.
  beforeAll(() => {
    for (const { short, folder, manifest } of libraries) {
      const project = join(scratch, short);
      link(project, manifest.name, folder);
      for (const name of dependenciesOf(manifest)) link(project, name, join(folder, 'node_modules', name));
      writeFileSync(join(project, 'example.mts'), readmeExample(folder));
    }
    link(scratch, '@types/node', join(ROOT, 'node_modules/@types/node'));
    const compilerOptions = { ...EXAMPLE_COMPILER_OPTIONS, skipLibCheck: true };
    writeFileSync(
      join(scratch, 'tsconfig.json'),
      JSON.stringify({ compilerOptions, include: ['*/example.mts'] }),
    );
    compiled = node(scratch, TSC);
  });

  test('type-checks', () => {
    expect(compiled.stdout + compiled.stderr).toBe('');
    expect(compiled.status).toBe(0);
  });

  test.each(libraries)('runs, and prints what its comments say: $short', ({ short, folder }) => {
    const { status, stdout, stderr } = node(join(scratch, short), 'example.mjs');
    expect(status, stderr).toBe(0);
    expect(stdout.trim()).not.toBe('');
    // What these two print depends on what the machine has installed.
    if (['cluster', 'openblas'].includes(short)) return;
    let rest = squeezed(stdout);
    for (const result of resultsIn(readmeExample(folder)).map(squeezed)) {
      expect(rest).toContain(result);
      rest = rest.slice(rest.indexOf(result) + result.length);
    }
  });
});

test.each(packages)(
  '$short depends on what its source imports, and on nothing else',
  ({ folder, manifest }) => {
    const source = readdirSync(join(folder, 'src'), { recursive: true })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => readFileSync(join(folder, 'src', file), 'utf8'))
      .join('\n');
    const imports = source.matchAll(
      /(?:\bfrom |\bimport\(|\brequire\(|import\.meta\.url\)\()'((?:@[\w-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/g,
    );
    const optional = Object.keys(manifest.peerDependenciesMeta ?? {});
    const needed = new Set([...imports].map(([, name]) => name).filter((name) => !optional.includes(name)));
    expect(dependenciesOf(manifest).sort()).toEqual([...needed].sort());
  },
);

test('every changeset names its packages', () => {
  for (const file of readdirSync(join(ROOT, '.changeset')).filter((name) => name.endsWith('.md')))
    expect(readFileSync(join(ROOT, '.changeset', file), 'utf8'), file).toMatch(/^---\r?\n['"]@isogloss\//);
});

test('the lockfile names no registry', () => {
  expect(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(/\btarball: /);
});
