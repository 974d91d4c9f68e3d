import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, test } from 'vitest';

export function programOnPath(...names) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

const executablePath = programOnPath('chromium', 'chromium-browser');

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Gives a `test` whose body receives a fresh browser profile. A file's tests share one Chromium. */
export function browserTests() {
  let launched;
  afterAll(async () => (await launched)?.close());
  return (name, body) =>
    test(name, async ({ skip }) => {
      skip(executablePath === undefined, 'there is no chromium on PATH');
      launched ??= import('playwright-core').then(({ chromium }) =>
        chromium.launch({ executablePath, args: OFFLINE }),
      );
      const profile = await (await launched).newContext({ viewport: { width: 1280, height: 800 } });
      profile.setDefaultTimeout(120_000);
      try {
        await body(profile);
      } finally {
        await profile.close();
      }
    });
}
