import { expect, test, vi } from 'vitest';
import { demoPairs, jsonLines, rowsOf, scratch } from './harness.js';

const { path, run, output, write } = scratch();
vi.stubEnv('ISOGLOSS_CACHE', path('cache'));

const CORE = new URL('../../../packages/core/dist/index.js', import.meta.url);
const pairs = demoPairs(0, 40);
write('pairs.jsonl', jsonLines(pairs));
for (const side of ['source', 'target'])
  write(`${side}.jsonl`, jsonLines(pairs.map((pair) => ({ id: pair.id, text: pair[side] }))));
write(
  'grams.mjs',
  `import { definePlugin, hashText, z } from '${CORE}';
export default definePlugin('encoder', {
  name: 'grams',
  options: { seed: z.int().default(0) },
  create: ({ seed }) => ({
    name: 'grams ' + seed,
    encode: async (texts) => texts.map((text) => {
      const vector = new Float32Array(256);
      for (let at = 0; at < text.length; at++) vector[hashText(text.slice(at, at + 4), seed) % 256]++;
      return vector;
    }),
  }),
});`,
);
write('vectors.json', '{ "signals": ["vectors"] }');

test('--encoder goes from train to index and search, and a model asks for its own', () => {
  const own = '--plugin ./grams.mjs --encoder grams:seed=1';
  output(`train pairs.jsonl --langs en,es --config vectors.json -o model.safetensors ${own}`);
  output(`index target.jsonl -m model.safetensors -o index.safetensors ${own}`);
  const search = 'search index.safetensors --queries source.jsonl --top 1 -m model.safetensors';
  const hits = rowsOf(output(`${search} ${own}`));
  expect(hits.filter((hit) => hit.query_id === hit.document_id).length).toBeGreaterThan(20);
  expect(run(search)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('grams 1, and none is given'),
  });
  expect(run(`${search} --plugin ./grams.mjs --encoder grams`).stderr).toContain(
    'grams 0 gives other vectors',
  );
});

test("LASER's raw files are vectors, of the size that is given", () => {
  const identity = Float32Array.from({ length: 40 * 48 }, (_, at) => Number(at % 49 === 0));
  write('both.emb', identity);
  const align =
    'align source.jsonl target.jsonl --langs en,es --config vectors.json --source-vectors both.emb --target-vectors both.emb';
  expect(run(align).stderr).toContain('no whole number of vectors of 1024');
  const rows = rowsOf(output(`${align} --vectors-format laser:columns=48`));
  expect(rows.map((row) => row.source_id === row.target_id)).toEqual(pairs.map(() => true));
});
