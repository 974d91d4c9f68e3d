// `pnpm bench [PAIRS] [flags of jobs.js]`: the kernels, then whole jobs.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const words = process.argv.slice(2);
const shared = words.flatMap((word, at) =>
  ['--backend', '--threads'].includes(word) ? words.slice(at, at + 2) : [],
);

for (const [script, flags] of [
  ['kernels.js', shared],
  ['jobs.js', words],
]) {
  execFileSync(process.execPath, [fileURLToPath(new URL(script, import.meta.url)), ...flags], {
    stdio: 'inherit',
  });
}
