import { IsoglossError } from '@isogloss/core';

// The part of transformers.js that is used. It is declared here so that the package builds without it.

export interface Tokenizer {
  readonly model_max_length: number;
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
}

export interface Output {
  readonly dims: readonly number[];
  readonly data: Float32Array;
}

export type Transformer = (inputs: Record<string, object>) => Promise<Partial<Record<string, Output>>>;

export interface Runtime {
  readonly AutoTokenizer: { from_pretrained(folder: string, options: object): Promise<Tokenizer> };
  readonly AutoModel: { from_pretrained(folder: string, options: object): Promise<Transformer> };
  readonly Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => object;
}

const PACKAGE: string = '@huggingface/transformers';

export async function importRuntime(): Promise<Runtime> {
  // ONNX Runtime reports its use to its maker unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    return await import(PACKAGE);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new IsoglossError('system', `Running an encoder on this machine needs the package ${PACKAGE}.`, {
      remedy: `Install it beside Isogloss, with \`npm install --ignore-scripts ${PACKAGE}\`, or in a clone \`pnpm run install:encoder\`.`,
      cause,
    });
  }
}
