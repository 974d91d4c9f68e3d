import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function markdownIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(\.|node_modules$|dist$)/.test(entry.name) ? [] : markdownIn(path);
    return entry.name.endsWith('.md') ? [path] : [];
  });
}

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** As GitHub makes them from headings. */
const anchorsOf = (file) =>
  Array.from(proseOf(file).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(file, link) {
  const [path, anchor] = link.split('#').map(decodeURIComponent);
  const target = path === '' ? file : resolve(dirname(file), path);
  return (
    existsSync(target) &&
    (anchor === undefined || !target.endsWith('.md') || anchorsOf(target).includes(anchor))
  );
}

test('every relative link in the Markdown files leads to a file, and to its heading', () => {
  const links = markdownIn(ROOT).flatMap((file) =>
    Array.from(
      proseOf(file)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?![a-z]+:)([^)\s]+)/g),
      ([, link]) => ({ file, link }),
    ),
  );
  expect(links).not.toEqual([]);
  const broken = links.filter(({ file, link }) => !resolves(file, link));
  expect(broken.map(({ file, link }) => `${relative(ROOT, file)}: ${link}`)).toEqual([]);
});
