import type { Context } from '@isogloss/core';
import { meanOf } from '../mean.js';
import { type Pooling, readRecipe } from './recipe.js';
import type { Runtime, Tokenizer } from './runtime.js';

/** The file that transformers.js reads for each precision. */
export const WEIGHTS = { fp32: 'onnx/model.onnx', q8: 'onnx/model_quantized.onnx' } as const;
export type Precision = keyof typeof WEIGHTS;

export type Network = (texts: readonly string[]) => Promise<Float32Array[]>;

/** On a CPU, a larger batch is no faster. */
const BATCH_TOKENS = 512;
/** BERT's window, for a model that states none. */
const USUAL_WINDOW = 512;

export async function loadNetwork(
  { AutoTokenizer, AutoModel, Tensor }: Runtime,
  folder: string,
  { precision, pooling }: { readonly precision: Precision; readonly pooling?: Pooling },
  context: Context,
): Promise<Network> {
  const recipe = await readRecipe(folder, pooling, context.note);
  const tokenizer = await AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const transformer = await AutoModel.from_pretrained(folder, {
    local_files_only: true,
    dtype: precision,
    session_options: { intraOpNumThreads: context.team.size, interOpNumThreads: 1 },
  });
  const windowsOf = windowing(tokenizer, recipe.window ?? Math.min(tokenizer.model_max_length, USUAL_WINDOW));

  async function run(batch: readonly number[][]): Promise<Float32Array[]> {
    const shape = [batch.length, batch[0].length];
    const ids = BigInt64Array.from(batch.flat(), BigInt);
    const outputs = await transformer({
      input_ids: new Tensor('int64', ids, shape),
      attention_mask: new Tensor('int64', new BigInt64Array(ids.length).fill(1n), shape),
    });
    const states = outputs.last_hidden_state ?? outputs.token_embeddings;
    if (states === undefined) throw new Error('it gives no vectors for its tokens');
    const [, length, size] = states.dims;
    const stateOf = (token: number): Float32Array => states.data.subarray(token * size, (token + 1) * size);
    return batch.map((window, row) => recipe.pool(window.map((_, at) => stateOf(row * length + at))));
  }

  // A model that is no encoder fails here, as a fault of loading.
  await run(windowsOf('a'));
  return async (texts) => {
    const windows = texts.map(windowsOf);
    const vectors = new Map<number[], Float32Array>();
    for (const batch of batchesOf(windows.flat()))
      for (const [row, vector] of (await run(batch)).entries()) vectors.set(batch[row], vector);
    return windows.map((own) => meanOf(own.map((window) => vectors.get(window) as Float32Array)));
  };
}

/** Cuts a text's tokens into windows of equal length, each between the model's special tokens. */
function windowing(tokenizer: Tokenizer, window: number): (text: string) => number[][] {
  const bare = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false });
  const special = tokenizer.encode('');
  const leading = tokenizer.encode('a').indexOf(bare('a')[0]);
  return (text) => {
    const tokens = bare(text);
    const count = Math.max(1, Math.ceil(tokens.length / (window - special.length)));
    const start = (part: number): number => Math.floor((part * tokens.length) / count);
    return Array.from({ length: count }, (_, part) =>
      special.toSpliced(leading, 0, ...tokens.slice(start(part), start(part + 1))),
    );
  };
}

/** Windows of one length go together, so that no work is spent on padding. */
function batchesOf(windows: readonly number[][]): number[][][] {
  const batches: number[][][] = [];
  for (const window of windows.toSorted((a, b) => a.length - b.length)) {
    const last = batches.at(-1);
    if (last?.[0].length === window.length && last.length * window.length < BATCH_TOKENS) last.push(window);
    else batches.push([window]);
  }
  return batches;
}
