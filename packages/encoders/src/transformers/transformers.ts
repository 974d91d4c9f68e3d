import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Context, defaultContext, definePlugin, IsoglossError, messageOf, z } from '@isogloss/core';
import { download, isHubName } from './download.js';
import { loadNetwork, type Network, type Precision, WEIGHTS } from './network.js';
import { POOLINGS } from './recipe.js';
import { importRuntime } from './runtime.js';

export const transformers = definePlugin('encoder', {
  name: 'transformers',
  description: 'An ONNX model from Hugging Face or a folder, run on this machine by transformers.js',
  options: {
    model: z.string().min(1).describe('A folder, or a name such as sentence-transformers/LaBSE'),
    precision: z.enum(['fp32', 'q8']).default('fp32').describe('q8 is a quarter of the size, and faster'),
    pooling: z
      .enum(POOLINGS)
      .optional()
      .describe("How tokens make a text's vector. By default, as the model says"),
    prefix: z.string().default('').describe('Put before each text, such as "query: " for E5'),
  },
  create({ model, precision, pooling, prefix }) {
    const isFolder = statSync(model, { throwIfNoEntry: false })?.isDirectory() ?? false;
    if (!isFolder && !isHubName(model)) {
      throw new IsoglossError('usage', `The encoder "${model}" is neither a folder nor a model's name.`, {
        remedy:
          'Give a folder, a name on Hugging Face such as sentence-transformers/LaBSE, or an http:// address.',
      });
    }
    const origin = isFolder ? stampOf(model, precision) : model;
    let network: Promise<Network> | undefined;

    async function load(context: Context): Promise<Network> {
      const runtime = await importRuntime();
      const folder = isFolder ? resolve(model) : await download(model, WEIGHTS[precision], context);
      return loadNetwork(runtime, folder, { precision, pooling }, context).catch((cause) => {
        throw new IsoglossError(
          'input',
          `The encoder in ${folder} cannot be loaded: ${messageOf(cause).replace(/\.$/, '')}.`,
          {
            remedy: isFolder
              ? 'Export or copy it again.'
              : 'If it is damaged, delete that folder to download it again.',
            cause,
          },
        );
      });
    }

    return {
      name: model,
      identity: JSON.stringify([origin, precision, pooling, prefix]),
      async encode(texts, context = defaultContext) {
        network ??= load(context).catch((error) => {
          network = undefined;
          throw error;
        });
        return (await network)(texts.map((text) => prefix + text));
      },
    };
  },
});

/** Changes when other weights are put in the folder. */
function stampOf(folder: string, precision: Precision): string {
  const weights = statSync(join(folder, WEIGHTS[precision]), { throwIfNoEntry: false });
  if (weights !== undefined) return `${resolve(folder)} ${weights.size} ${weights.mtimeMs}`;
  throw new IsoglossError('input', `The encoder's folder ${folder} has no ${WEIGHTS[precision]}.`, {
    remedy: 'Choose another precision, or export the model to ONNX: see docs/encoders.md.',
  });
}
