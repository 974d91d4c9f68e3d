import { defineConfig } from 'vitest/config';
import { noSkips } from './no-skips.js';

export default defineConfig({
  test: {
    include: ['{packages,apps,examples}/*/test/**/*.test.{ts,js}', 'tooling/**/*.test.{ts,js}'],
    setupFiles: ['tooling/vitest/seed.js'],
    ...(process.env.ISOGLOSS_TEST_ALL && { reporters: ['default', noSkips] }),
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    // A guard against hangs on a busy machine. Speed is measured by the benchmarks.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Built packages load as users load them, so that their workers can import the same files.
    server: { deps: { external: [/\/dist\//] } },
  },
});
