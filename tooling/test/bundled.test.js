import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demoPairs, scratch } from '../../apps/cli/test/harness.js';
import { ROOT } from '../workspace.js';

const { build } = createRequire(join(ROOT, 'packages/report/package.json'))('esbuild');
const { folder } = scratch();

const SERVER = `
import { align } from '@isogloss/pipeline';
const pairs = ${JSON.stringify(demoPairs(0, 30))};
const [sources, targets] = ['source', 'target'].map((side) => pairs.map((pair) => pair[side]));
align(sources, targets, { languages: { source: 'en', target: 'es' } }).then(({ matches }) => console.log(matches.length));`;

test.each([
  ['esm', 'mjs'],
  ['cjs', 'cjs'],
])('bundled into one %s file, the library aligns', async (format, extension) => {
  const outfile = join(folder, `server.${extension}`);
  await build({
    stdin: { contents: SERVER, resolveDir: join(ROOT, 'apps/cli') },
    bundle: true,
    platform: 'node',
    format,
    outfile,
    logLevel: 'silent',
    // What any ES bundle needs if a dependency is CommonJS.
    banner:
      format === 'esm'
        ? { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" }
        : {},
  });
  const { stdout, stderr } = spawnSync(process.execPath, [outfile], { encoding: 'utf8' });
  expect([stderr, stdout]).toEqual(['', '30\n']);
});
