import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from '@isogloss/core';
import { meanOf } from '../mean.js';

// What sentence-transformers does around the transformer, as a model's modules.json lists it.

export const POOLINGS = ['mean', 'cls', 'last'] as const;
export type Pooling = (typeof POOLINGS)[number];

export interface Recipe {
  /** The most tokens that the model was trained to read at once. */
  readonly window?: number;
  /** From the vectors of a text's tokens to the text's. */
  pool(tokens: readonly Float32Array[]): Float32Array;
}

type Layer = (vector: Float32Array) => Float32Array;

const POOL: Record<Pooling, Recipe['pool']> = {
  mean: meanOf,
  cls: (tokens) => tokens[0],
  last: (tokens) => tokens[tokens.length - 1],
};

/** A path names a folder of the model, and must not lead out of it. */
const modulesSchema = z.array(z.object({ path: z.string().regex(/^[\w-]*$/), type: z.string() }));
const tensorSchema = z.object({ dtype: z.literal('F32'), data_offsets: z.tuple([z.int(), z.int()]) });
const denseSchema = z.object({ 'linear.weight': tensorSchema, 'linear.bias': tensorSchema.optional() });

async function readJson<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  return existsSync(path) ? schema.parse(JSON.parse(await readFile(path, 'utf8'))) : undefined;
}

export async function modulesIn(folder: string): Promise<{ path: string; kind: string }[]> {
  const modules = (await readJson(join(folder, 'modules.json'), modulesSchema)) ?? [];
  return modules.map(({ path, type }) => ({ path, kind: type.slice(type.lastIndexOf('.') + 1) }));
}

export async function readRecipe(
  folder: string,
  chosen: Pooling | undefined,
  note: (message: string) => void,
): Promise<Recipe> {
  let pooling = chosen;
  const layers: Layer[] = [];
  for (const { path, kind } of await modulesIn(folder)) {
    if (kind === 'Pooling') pooling ??= await readPooling(join(folder, path));
    else if (kind === 'Dense') layers.push(await readDense(join(folder, path)));
    else if (kind === 'Normalize') layers.push(normalized);
    else if (kind !== 'Transformer') throw new Error(`its module ${kind} is not supported`);
  }
  if (pooling === undefined)
    note(
      'The encoder does not say how to pool its tokens, so their mean is taken. Its option `pooling` chooses.',
    );
  const settings = await readJson(
    join(folder, 'sentence_bert_config.json'),
    z.object({ max_seq_length: z.int().min(8).nullish() }),
  );
  return {
    window: settings?.max_seq_length ?? undefined,
    pool: (tokens) => layers.reduce((vector, layer) => layer(vector), POOL[pooling ?? 'mean'](tokens)),
  };
}

/** Older models have a flag for each mode, such as `pooling_mode_cls_token`, and newer ones name theirs. */
async function readPooling(folder: string): Promise<Pooling> {
  const settings = (await readJson(join(folder, 'config.json'), z.record(z.string(), z.unknown()))) ?? {};
  const flagged = Object.keys(settings).filter(
    (key) => key.startsWith('pooling_mode_') && settings[key] === true,
  );
  const mode = String(settings.pooling_mode ?? flagged).replace(/^pooling_mode_|_?tokens?$/g, '');
  const pooling = POOLINGS.find((known) => known === mode);
  if (pooling === undefined) throw new Error(`its pooling "${mode}" is not supported`);
  return pooling;
}

/** activation(Wx + b), with W and b from a safetensors file: a header's length, that header as JSON, and the data. */
async function readDense(folder: string): Promise<Layer> {
  const settings = await readJson(
    join(folder, 'config.json'),
    z.object({ activation_function: z.string().regex(/\.(Tanh|Identity)$/) }),
  );
  const activate = settings?.activation_function.endsWith('Identity') ? (sum: number) => sum : Math.tanh;
  const file = await readFile(join(folder, 'model.safetensors'));
  const start = 8 + file.readUInt32LE(0);
  const header = denseSchema.parse(JSON.parse(file.toString('utf8', 8, start)));
  const read = ({ data_offsets: [from, to] }: z.output<typeof tensorSchema>): Float32Array =>
    Float32Array.from({ length: (to - from) / 4 }, (_, at) => file.readFloatLE(start + from + 4 * at));
  const weights = read(header['linear.weight']);
  const bias = header['linear.bias'] && read(header['linear.bias']);
  return (vector) =>
    Float32Array.from({ length: weights.length / vector.length }, (_, row) => {
      let sum = bias?.[row] ?? 0;
      for (let at = 0; at < vector.length; at++) sum += weights[row * vector.length + at] * vector[at];
      return activate(sum);
    });
}

function normalized(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
