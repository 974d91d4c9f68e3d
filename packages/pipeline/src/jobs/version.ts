import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import manifest from '#manifest' with { type: 'json' };

export const VERSION: string = manifest.version;

let build: string | undefined;

/**
 * Stands for the built-in code in cache keys and between machines: the version and a hash of the installed packages,
 * since two checkouts may differ under one version.
 */
export function buildId(): string {
  build ??= `${VERSION}+${hashOfCode(codeFolders())}`;
  return build;
}

/** Of the scripts under some folders, wherever those are. */
export function hashOfCode(folders: readonly string[]): string {
  const hash = createHash('sha256');
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    for (const name of names.filter((each) => each.endsWith('.js')).sort())
      hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 12);
}

function codeFolders(): string[] {
  const names = [manifest.name, ...Object.keys(manifest.dependencies)];
  try {
    const { resolve } = createRequire(import.meta.url);
    return names.filter((name) => name.startsWith('@isogloss/')).map((name) => dirname(resolve(name)));
  } catch {
    // A bundler has joined the packages into the user's program, and only the version is left to go by.
    return [];
  }
}
