import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildId, hashOfCode, VERSION } from '../src/jobs/version.js';

function installed(code) {
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-build-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'bundle'));
  writeFileSync(join(folder, 'bundle', 'part.js'), code);
  return [folder];
}

test('a build is known by its code, wherever that is installed', () => {
  expect(hashOfCode(installed('one'))).toBe(hashOfCode(installed('one')));
  expect(hashOfCode(installed('one'))).not.toBe(hashOfCode(installed('two')));
  expect(buildId().startsWith(`${VERSION}+`)).toBe(true);
  expect(buildId()).not.toContain(hashOfCode([]));
});
