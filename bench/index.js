// `pnpm bench [PAIRS] [flags of jobs.js]`: the kernels, then whole jobs.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const words = process.argv.slice(2);
const shared = words.flatMap((word, at) =>
  ['--backend', '--threads'].includes(word) ? words.slice(at, at + 2) : [],
);

function run(script, flags) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const { status } = spawnSync(process.execPath, [path, ...flags], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (!words.includes('--help') && !words.includes('-h')) run('kernels.js', shared);
run('jobs.js', words);
