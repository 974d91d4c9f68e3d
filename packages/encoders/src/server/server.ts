import { definePlugin, IsoglossError, z } from '@isogloss/core';
import { meanOf } from '../mean.js';
import { requestEmbeddings } from './request.js';

/** OpenAI's limits for one request. A character is at most about one token. */
const MOST = { inputs: 2048, characters: 300_000, charactersOfInput: 8192 };

export const server = definePlugin('encoder', {
  name: 'server',
  description: 'An OpenAI-style /v1/embeddings address, such as that of Ollama or llama.cpp',
  options: {
    url: z.string().describe('Such as http://localhost:11434/v1'),
    model: z.coerce.string().optional().describe('Its name on the server, if that has several'),
    prefix: z.string().default('').describe('Put before each text, for a model that was trained so'),
    batch: z.int().min(1).max(MOST.inputs).default(64).describe('The most texts in one request'),
    characters: z
      .int()
      .min(20)
      .max(MOST.charactersOfInput)
      .default(480)
      .describe('A longer sentence is sent in parts. The default fits a window of 512 tokens'),
    timeout: z.number().gt(0).max(3600).default(120).describe('Seconds for one request, with its retries'),
  },
  create({ url, model, prefix, batch, characters, timeout }) {
    const address = addressOf(url);
    // The query may hold a key.
    const shown = address.origin + address.pathname;
    const perRequest = Math.min(batch, Math.ceil(MOST.characters / (characters + prefix.length)));
    return {
      name: model === undefined ? shown : `server:url=${shown},model=${model}`,
      identity: JSON.stringify([shown, model, prefix, characters]),
      batchSize: batch,
      async encode(texts) {
        const parts = texts.map((text) => partsOf(text, characters));
        const inputs = parts.flat().map((part) => prefix + part);
        const vectors: Float32Array[] = [];
        for (let from = 0; from < inputs.length; from += perRequest) {
          const input = inputs.slice(from, from + perRequest);
          vectors.push(...(await requestEmbeddings({ address, shown, timeout }, { model, input })));
        }
        return parts.map(({ length }) => meanOf(vectors.splice(0, length)));
      },
    };
  },
});

/** Takes the server alone, its `/v1`, or the whole address. */
function addressOf(url: string): URL {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address === undefined || !/^https?:$/.test(address.protocol) || address.username || address.password) {
    throw new IsoglossError(
      'usage',
      "The encoder's address must start with http:// or https://, and hold no password.",
      {
        remedy: 'Write it as http://localhost:11434/v1, and put any key in ISOGLOSS_ENCODER_KEY.',
      },
    );
  }
  address.pathname = `${address.pathname.replace(/(\/embeddings)?\/*$/, '') || '/v1'}/embeddings`;
  return address;
}

/** Parts of about equal length, cut at a space where one is near. Some servers would drop a long text's end in silence. */
function partsOf(text: string, most: number): string[] {
  const letters = [...text];
  const parts: string[] = [];
  for (let from = 0; from < letters.length; ) {
    const left = letters.length - from;
    const even = letters.slice(from, from + Math.ceil(left / Math.ceil(left / most)));
    const space = even.length < left ? even.lastIndexOf(' ') : -1;
    const part = space > even.length / 2 ? even.slice(0, space + 1) : even;
    parts.push(part.join('').trim());
    from += part.length;
  }
  return parts.filter((part) => part !== '');
}
