// Bundles the app into dist/site, and the sentence tools into one script for self-contained pages.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { editorStyle } from '@isogloss/report/editor';
import { build } from 'esbuild';

const SITE = 'dist/site';
const DEMO = '../cli/data';
const common = { bundle: true, minify: true, target: 'es2023', logLevel: 'warning' };

/** A script cannot be split, so it would hold every library that a reader loads on demand. The writers load two. */
const withoutReaders = {
  name: 'without-readers',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[\w@]/ }, ({ kind, path }) =>
      kind === 'dynamic-import' && !['fflate', 'saxes'].includes(path) ? { external: true } : undefined,
    ),
};

/** A CommonJS module that is split off has only a default export, and the XML readers take this one by name. */
const namedSaxes = {
  name: 'named-saxes',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^saxes$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path, namespace: 'named', pluginData: resolveDir } : undefined,
    );
    onLoad({ filter: /^saxes$/, namespace: 'named' }, ({ pluginData }) => ({
      contents: "export { SaxesParser } from 'saxes';",
      resolveDir: pluginData,
    }));
  },
};

rmSync(SITE, { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: { app: 'app/main.tsx', style: 'app/style.css' },
    outdir: SITE,
    format: 'esm',
  }),
  build({
    ...common,
    entryPoints: { worker: 'worker/app-worker.ts' },
    outdir: SITE,
    format: 'esm',
    splitting: true,
    plugins: [namedSaxes],
  }),
  build({
    ...common,
    entryPoints: ['worker/page-worker.ts'],
    outfile: 'dist/page-worker.txt',
    logOverride: { 'empty-import-meta': 'silent' },
    plugins: [withoutReaders],
  }),
]);
writeFileSync(join(SITE, 'editor.css'), editorStyle);
for (const name of ['index.html', 'icon.svg']) cpSync(join('app', name), join(SITE, name));
writeExample();

const files = readdirSync(SITE, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
const version = files
  .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
  .digest('hex');
await build({
  ...common,
  entryPoints: ['worker/offline.ts'],
  outdir: SITE,
  define: {
    VERSION: JSON.stringify(version),
    FILES: JSON.stringify(files.map((path) => relative(SITE, path).replaceAll(sep, '/'))),
  },
});

/**
 * Pages of the demo corpus, with its licences. The Spanish names give nothing away and two pages have no mate. So that
 * there is something to mend, every fifth Spanish page lacks a paragraph.
 */
function writeExample() {
  cpSync(DEMO, join(SITE, 'example'), { recursive: true, filter: (path) => !path.endsWith('.jsonl') });
  const pages = readFileSync(join(DEMO, 'en-es.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ id }) => id.startsWith('swriter/guide/'))
    .slice(0, 31);
  const english = pages.slice(1).map(({ id, source }) => [`english/${id.split('/').at(-1)}.txt`, source]);
  const texts = pages
    .slice(0, -1)
    .map(({ target }, at) => (at % 5 === 0 ? target.split('\n').toSpliced(2, 1).join('\n') : target))
    .sort();
  const spanish = texts.map((text, at) => [`spanish/ayuda-${String(at + 1).padStart(2, '0')}.txt`, text]);
  writeFileSync(join(SITE, 'example/files.json'), JSON.stringify([...english, ...spanish]));
}
