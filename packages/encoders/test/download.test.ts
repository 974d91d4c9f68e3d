import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext } from '@isogloss/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { transformers } from '../src/index.js';
import { download } from '../src/transformers/download.js';
import { standIn } from './stand-in.js';

const WEIGHTS = 'onnx/model.onnx';
const FILES = {
  'config.json': {},
  'modules.json': [{ path: '1_Pooling', type: 'sentence_transformers.models.Pooling' }],
  '1_Pooling/config.json': {},
  [WEIGHTS]: 'weights',
};

/** A hub with one model, and an empty cache. */
async function hubWith(files) {
  const hub = await standIn(({ path }, response) => {
    const file = files[path.replace('/maker/small/resolve/main/', '')];
    if (typeof file === 'function') return file(response);
    return file ?? void response.writeHead(404).end();
  });
  const cache = mkdtempSync(join(tmpdir(), 'isogloss-cache-'));
  vi.stubEnv('HF_ENDPOINT', hub.url);
  vi.stubEnv('ISOGLOSS_CACHE', cache);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(cache, { recursive: true });
  });
  return hub;
}

test('a model is downloaded once, with progress, and then needs no network', async () => {
  const hub = await hubWith(FILES);
  const progress = vi.fn();
  const folder = await download('maker/small', WEIGHTS, { ...defaultContext, progress });
  expect(readdirSync(folder).sort()).toEqual(['1_Pooling', 'config.json', 'modules.json', 'onnx']);
  expect(progress).toHaveBeenLastCalledWith(`Downloading ${WEIGHTS}`, 9, 9);
  await hub.close();
  expect(await download('maker/small', WEIGHTS, defaultContext)).toBe(folder);
  await expect(download('maker/other', WEIGHTS, defaultContext)).rejects.toThrow('could not be downloaded');
});

test('a download that breaks off keeps its whole files, and no part of another', async () => {
  const breakOff = (response) =>
    void response.writeHead(200, { 'content-length': 99 }).write('a', () => response.destroy());
  const files = { ...FILES, [WEIGHTS]: breakOff };
  const { requests } = await hubWith(files);
  await expect(download('maker/small', WEIGHTS, defaultContext)).rejects.toThrow('could not be downloaded');
  files[WEIGHTS] = 'weights';
  const folder = await download('maker/small', WEIGHTS, defaultContext);
  expect(readdirSync(join(folder, 'onnx'))).toEqual(['model.onnx']);
  expect(requests.filter(({ path }) => path.endsWith('modules.json'))).toHaveLength(1);
});

test('an unknown name, and a model with no ONNX, are told apart', async () => {
  await hubWith({ 'config.json': {} });
  await expect(download('maker/other', WEIGHTS, defaultContext)).rejects.toThrow('offers no such model');
  await expect(download('maker/small', WEIGHTS, defaultContext)).rejects.toThrow(`has no ${WEIGHTS}`);
});

test.each([
  ['LaBSE', 'neither a folder nor'],
  ['../absent', 'neither a folder nor'],
  [import.meta.dirname, `has no ${WEIGHTS}`],
])('"%s" is refused at once', (model, message) => {
  expect(() => transformers.create({ model })).toThrow(message);
});
