import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkPlugin } from '@isogloss/core/testing';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { transformers } from '../src/index.js';

// These download 90 MB, and so run only after `pnpm run install:encoder`.
const isInstalled = existsSync(new URL('../node_modules/@huggingface/transformers', import.meta.url));

describe.runIf(isInstalled)('all-MiniLM-L6-v2', () => {
  const options = { model: 'Xenova/all-MiniLM-L6-v2' };
  const cache = mkdtempSync(join(tmpdir(), 'isogloss-cache-'));
  vi.stubEnv('ISOGLOSS_CACHE', cache);
  afterAll(() => rmSync(cache, { recursive: true }));

  test("gives sentence-transformers' vectors", async () => {
    // From SentenceTransformer('sentence-transformers/all-MiniLM-L6-v2').encode, of unit length.
    const expected = JSON.parse(readFileSync(new URL('fixtures/all-minilm.json', import.meta.url), 'utf8'));
    const vectors = await transformers.create(options).encode(expected.map(({ text }) => text));
    for (const [row, vector] of vectors.entries()) {
      const product = vector.reduce((sum, value, at) => sum + value * expected[row].vector[at], 0);
      expect(product / Math.hypot(...vector)).toBeGreaterThan(0.999);
    }
  });

  test('conforms', () => checkPlugin(transformers, { options }));

  test('a damaged download is named', async () => {
    const folder = join(cache, 'models', options.model, 'onnx');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'model_quantized.onnx'), 'not a model');
    await expect(transformers.create({ ...options, precision: 'q8' }).encode(['a'])).rejects.toThrow(
      /cannot be loaded.*delete that folder/s,
    );
  });
});
