// Turns the review page's markup, style and script into one module of strings, so that writing a page reads no file.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const page = new URL('src/review/page/', import.meta.url);

async function bundle(name) {
  const entryPoints = [fileURLToPath(new URL(name, page))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}

const allow = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const [script, style] = await Promise.all([bundle('main.ts'), bundle('style.css')]);
const assets = {
  body: readFileSync(new URL('body.html', page), 'utf8'),
  script,
  style,
  policy: `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; img-src data:; base-uri 'none'; form-action 'none'`,
};
const folder = new URL('dist/review/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL('assets.js', folder),
  Object.entries(assets)
    .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`)
    .join(''),
);
