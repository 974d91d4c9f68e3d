import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function manifestIn(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** The packages that are published, by name. `short` is the name without its scope. */
export const PACKAGES = new Map(
  ['packages', 'apps']
    .flatMap((parent) =>
      readdirSync(join(ROOT, parent)).map((short) => ({ short, folder: join(ROOT, parent, short) })),
    )
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
    .map((found) => ({ ...found, manifest: manifestIn(found.folder) }))
    .map((found) => [found.manifest.name, found]),
);

/** These names, and those of the workspace's packages that they need to run. */
export function withSiblings(names) {
  const needed = new Set(names);
  for (const name of needed)
    for (const other of Object.keys(PACKAGES.get(name).manifest.dependencies ?? {}))
      if (PACKAGES.has(other)) needed.add(other);
  return [...needed];
}

/** The first TypeScript block of a package's README. */
export function readmeExample(folder) {
  const example = /^```ts\r?\n(.*?)^```/ms.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[1];
  if (example === undefined) throw new Error(`The README in ${folder} has no \`\`\`ts block.`);
  return example;
}

/** How a user's project would compile an example. */
export const EXAMPLE_COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'nodenext',
  strict: true,
  types: ['node'],
};

export const TSC = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
