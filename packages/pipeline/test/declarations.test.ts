import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the published type of an index leaves out its layout', () => {
  const declared = readFileSync(new URL('../dist/search/collection-index.d.ts', import.meta.url), 'utf8');
  expect(declared).toContain('readonly ids: readonly string[]');
  expect(declared).not.toMatch(/@internal|readonly shards/);
});
