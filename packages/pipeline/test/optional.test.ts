import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importOptional } from '../src/runtime/optional.js';

test('a missing optional package is met with a section of the manual that exists', async () => {
  const { code, message } = await importOptional('@isogloss/absent', 'This').catch((error) => error);
  expect(code).toBe('system');
  const [, heading, page] = /see "(.*)" in (.*)\.$/.exec(message);
  expect(readFileSync(new URL(`../../../${page}`, import.meta.url), 'utf8')).toContain(`## ${heading}\n`);
});
