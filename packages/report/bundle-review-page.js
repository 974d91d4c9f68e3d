// Turns the review page's style and script into one module of strings, so that writing a page reads no file.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const source = new URL('src/', import.meta.url);

async function bundle(name) {
  const entryPoints = [fileURLToPath(new URL(name, source))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}

const allow = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const [script, style] = await Promise.all([bundle('review/page/main.tsx'), bundle('editor/style/index.css')]);
const assets = { script, style, scriptHash: allow(script), styleHash: allow(style) };
const folder = new URL('dist/review/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL('assets.js', folder),
  Object.entries(assets)
    .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`)
    .join(''),
);
