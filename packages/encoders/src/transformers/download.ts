import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Context, IsoglossError } from '@isogloss/core';
import { cacheFolder } from '../cache-folder.js';
import { reasonOf } from '../failure.js';
import { modulesIn } from './recipe.js';

/** The hub answers so for what it lacks, and also for what it keeps from this user. */
const ABSENT = [401, 403, 404];

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

/**
 * The folder of a model from Hugging Face. Each file is kept as soon as it is whole. The weights come last, so a
 * folder that has them is complete, and needs no network. (transformers.js would not fetch the pooling's files.)
 */
export async function download(model: string, weights: string, context: Context): Promise<string> {
  const folder = join(cacheFolder(), 'models', model);
  if (existsSync(join(folder, weights))) return folder;
  const fetched = async (file: string): Promise<boolean> =>
    existsSync(join(folder, file)) || fetchFile(model, file, join(folder, file), context);

  if (!(await fetched('config.json'))) {
    throw new IsoglossError(
      'usage',
      `The encoder "${model}" is no folder, and Hugging Face offers no such model.`,
      {
        remedy: 'Check its spelling. A private model needs a token in HF_TOKEN.',
      },
    );
  }
  context.note(`Downloading the encoder ${model} to ${folder}.`);
  for (const file of ['tokenizer.json', 'tokenizer_config.json', 'sentence_bert_config.json', 'modules.json'])
    await fetched(file);
  for (const { path, kind } of await modulesIn(folder).catch(() => [])) {
    if (kind === 'Pooling' || kind === 'Dense') await fetched(`${path}/config.json`);
    if (kind === 'Dense') await fetched(`${path}/model.safetensors`);
  }
  // Weights of over 2 GB lie beside the graph.
  await fetched(`${weights}_data`);
  if (await fetched(weights)) return folder;
  throw new IsoglossError('usage', `Hugging Face has no ${weights} for the encoder "${model}".`, {
    remedy:
      'Choose another precision, or export the model to ONNX and give its folder: see docs/encoders.md.',
  });
}

/** Whether the hub has the file. */
async function fetchFile(model: string, file: string, path: string, { progress }: Context): Promise<boolean> {
  const { default: ky, HTTPError } = await import('ky');
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = (HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const draft = `${path}.${randomUUID()}.draft`;
  let stopped: unknown;

  async function* reported({ body, headers }: Response): AsyncGenerator<Uint8Array> {
    const size = Number(headers.get('content-length'));
    let done = 0;
    for await (const chunk of body ?? []) {
      done += chunk.length;
      try {
        progress(`Downloading ${file}`, done, size);
      } catch (reason) {
        stopped = reason;
        throw reason;
      }
      yield chunk;
    }
  }

  try {
    const headers = HF_TOKEN?.trim() ? { authorization: `Bearer ${HF_TOKEN.trim()}` } : {};
    const response = await ky.get(`${hub}/${model}/resolve/main/${file}`, { headers, timeout: 120_000 });
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, reported(response));
    await rename(draft, path);
    return true;
  } catch (error) {
    if (error instanceof HTTPError && ABSENT.includes(error.response.status)) return false;
    if (existsSync(draft)) await rm(draft);
    if (error === stopped) throw error;
    throw new IsoglossError(
      'system',
      `The encoder "${model}" could not be downloaded from ${hub}: ${reasonOf(error)}.`,
      {
        remedy:
          'Check the network and the disk, and run the command again, or give a folder that holds the model.',
      },
    );
  }
}
