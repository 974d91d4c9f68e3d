// Trains a compact model, indexes some Spanish pages, and writes a folder that any static host can serve.
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readPairs } from '@isogloss/formats';
import { type PairInput, saveIndex, saveModel, train } from '@isogloss/pipeline';
import { context } from 'esbuild';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const corpus = here('../../../apps/cli/data');
const { out, serve } = parseArgs({
  options: { out: { type: 'string', default: here('../site') }, serve: { type: 'boolean' } },
}).values;

// Every third page is searched, and the model never sees it.
const training: PairInput[] = [];
const pages: { id: string; text: string }[] = [];
for await (const pair of readPairs(join(corpus, 'en-es.jsonl'))) {
  if (training.length > 2 * pages.length + 1) pages.push({ id: pair.id, text: pair.target.text });
  else training.push(pair);
}

await mkdir(out, { recursive: true });
const model = await train(training, { languages: { source: 'en', target: 'es' }, method: 'compact' });
await saveModel(model, join(out, 'model.safetensors'));
await saveIndex(await model.index(pages), join(out, 'index.safetensors'));
await writeFile(join(out, 'pages.json'), JSON.stringify(pages));
await copyFile(here('../index.html'), join(out, 'index.html'));
for (const notice of ['SOURCE.md', 'DEBIAN-COPYRIGHT', 'MPL-2.0', 'Apache-2.0']) {
  await copyFile(join(corpus, notice), join(out, notice));
}

const bundler = await context({
  entryPoints: [here('page.js')],
  outdir: out,
  bundle: true,
  minify: true,
  format: 'esm',
  splitting: true,
});
await bundler.rebuild();
if (serve) {
  const { port } = await bundler.serve({ host: '127.0.0.1', servedir: out });
  console.log(`Open http://127.0.0.1:${port}/`);
} else {
  await bundler.dispose();
  console.log(`Wrote ${out}`);
}
