// What makes `npm install <git URL>` work. npm runs this in its own clone, and then keeps only bundle/, where
// the command is installed from its tarballs. Packages stay apart there, as threads load their files by address.
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { ROOT } from '../workspace.js';
import { npmInstall, pnpm, tarballsFor } from './commands.js';

const BUNDLE = join(ROOT, 'bundle');
const isDevelopersClone = existsSync(join(ROOT, 'node_modules', '.pnpm'));

// npm runs it twice: after it has installed the clone, and before it packs it.
if (!isDevelopersClone && !existsSync(BUNDLE)) {
  const scratch = mkdtempSync(join(tmpdir(), 'isogloss-build-'));
  try {
    bundle(join(scratch, 'workspace'), join(scratch, 'project'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Builds in a copy, because npm has laid out the clone's node_modules in its own way. */
function bundle(workspace, project) {
  cpSync(ROOT, workspace, {
    recursive: true,
    filter: (path) => !['node_modules', '.git'].includes(basename(path)),
  });
  pnpm(workspace, 'install', '--frozen-lockfile', '--prod=false', '--ignore-scripts');
  pnpm(workspace, '--filter', '@isogloss/cli...', 'run', 'build');
  pnpm(workspace, '--filter', '@isogloss/cli...', 'pack', '--pack-destination', workspace);
  npmInstall(project, tarballsFor(['@isogloss/cli'], workspace));
  // Packing would obey the ignore files that some dependencies ship, and drop their code.
  const isKept = (path) =>
    !['.bin', '.package-lock.json', '.gitignore', '.npmignore'].includes(basename(path));
  cpSync(join(project, 'node_modules'), join(BUNDLE, 'node_modules'), { recursive: true, filter: isKept });
}
