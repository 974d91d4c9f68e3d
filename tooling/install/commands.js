import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, PACKAGES, ROOT, withSiblings } from '../workspace.js';

// A package manager hands its flags to its scripts. These say what to install and where, and hold only for it.
const OUTER_SETTINGS =
  /^npm_config_(global|location|(local_|global_)?prefix|call|package|omit|include|only|production|force|dry_run|install_links|install_strategy|package_lock.*|save.*|verify_deps_before_run|npm_globalconfig|_jsr_registry)$/i;

const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));

/** Returns the standard output, and shows it if the command fails. */
export function run(folder, command, ...words) {
  // On Windows npm and npx are batch files, which only a shell starts.
  const shell = process.platform === 'win32' && /^np[mx]$/.test(command);
  const options = {
    cwd: folder,
    env,
    shell,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: 1 << 26,
  };
  try {
    return execFileSync(command, shell ? words.map((word) => `"${word}"`) : words, options);
  } catch (error) {
    throw new Error(
      `${[command, ...words].join(' ')} failed in ${folder}:\n${error.stdout ?? error.message}`,
    );
  }
}

export function pnpm(folder, ...words) {
  return run(folder, 'npx', '--yes', manifestIn(ROOT).packageManager, ...words);
}

/** Makes a new project in `folder`, and installs into it. */
export function npmInstall(folder, specifiers) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--no-package-lock', ...specifiers);
}

/** The tarballs that install these packages without a registry's help for any of their siblings. */
export function tarballsFor(names, folder) {
  return withSiblings(names).map((name) => {
    const { short, manifest } = PACKAGES.get(name);
    return join(folder, `isogloss-${short}-${manifest.version}.tgz`);
  });
}
