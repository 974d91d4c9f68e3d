import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readRecipe } from '../src/transformers/recipe.js';

const TOKENS = [Float32Array.of(1, 2), Float32Array.of(3, 6)];
const modules = (...kinds) =>
  kinds.map((kind) => ({ path: kind, type: `sentence_transformers.models.${kind}` }));

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'isogloss-recipe-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  return folder;
}

test.each([
  [{ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false }, [1, 2]],
  [{ pooling_mode_mean_tokens: true }, [2, 4]],
  [{ pooling_mode_lasttoken: true }, [3, 6]],
  [{ pooling_mode: 'cls' }, [1, 2]],
])('pools as %j says', async (config, expected) => {
  const folder = folderWith({ 'modules.json': modules('Pooling'), 'Pooling/config.json': config });
  expect([...(await readRecipe(folder, undefined, vi.fn())).pool(TOKENS)]).toEqual(expected);
});

test('a guessed pooling gets a note, and an unknown module is refused', async () => {
  const note = vi.fn();
  expect([...(await readRecipe(folderWith({}), undefined, note)).pool(TOKENS)]).toEqual([2, 4]);
  expect(note).toHaveBeenCalledOnce();
  await expect(readRecipe(folderWith({ 'modules.json': modules('CNN') }), 'cls', note)).rejects.toThrow(
    'CNN',
  );
});

test("applies a dense layer and normalises, as LaBSE's modules do", async () => {
  const tensor = (from, to) => ({ dtype: 'F32', data_offsets: [from, to] });
  const header = Buffer.from(JSON.stringify({ 'linear.bias': tensor(0, 8), 'linear.weight': tensor(8, 24) }));
  const parts = [BigUint64Array.of(BigInt(header.length)), Float32Array.of(0.5, 0, 1, -1, 0.25, 0)];
  const [length, data] = parts.map(({ buffer }) => Buffer.from(buffer));
  const folder = folderWith({
    'modules.json': modules('Dense', 'Normalize'),
    'Dense/config.json': { activation_function: 'torch.nn.modules.activation.Tanh' },
    'Dense/model.safetensors': Buffer.concat([length, header, data]),
  });
  const expected = [Math.tanh(0.5 + 1 - 2), Math.tanh(0.25)];
  expect([...(await readRecipe(folder, 'cls', vi.fn())).pool(TOKENS)]).toEqual(
    expected.map((value) => expect.closeTo(value / Math.hypot(...expected), 6)),
  );
});
