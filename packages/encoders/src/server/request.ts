import { IsoglossError, z } from '@isogloss/core';
import { reasonOf } from '../failure.js';

export interface Endpoint {
  readonly address: URL;
  /** The address as messages give it. */
  readonly shown: string;
  /** Seconds. */
  readonly timeout: number;
}

/** What OpenAI's own clients try again. */
const RETRY = { limit: 4, methods: ['post'], statusCodes: [408, 409, 429, 500, 502, 503, 504] };
const LONGEST_QUOTE = 300;
const REMEDIES = new Map([
  [401, 'Put its key in ISOGLOSS_ENCODER_KEY.'],
  [403, 'Put its key in ISOGLOSS_ENCODER_KEY.'],
  [404, 'Check the address, and name a model that it has: server:url=…,model=….'],
  [413, 'Send less at once: server:url=…,batch=8.'],
  [429, 'Run the command again later.'],
]);

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});
const refusalSchema = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]),
});

/** One call of the embeddings API. No error has a `cause`, as the request in it would hold the key. */
export async function requestEmbeddings(
  endpoint: Endpoint,
  body: { readonly model?: string; readonly input: readonly string[] },
): Promise<Float32Array[]> {
  const answer = answerSchema.safeParse(
    parseJson(await post(endpoint, { ...body, encoding_format: 'float' })),
  );
  if (!answer.success) {
    throw fault(
      endpoint,
      'did not answer with embeddings',
      'Check that it is an OpenAI-style address, such as …/v1.',
    );
  }
  const { data } = answer.data;
  if (data.length !== body.input.length) {
    const problem = `returned ${data.length} vectors for ${body.input.length} texts`;
    throw fault(endpoint, problem, 'If it takes fewer at once, say so: server:url=…,batch=1.');
  }
  const byIndex = new Map(data.map(({ index, embedding }, at) => [index ?? at, embedding]));
  return body.input.map((_, at) => {
    const embedding = byIndex.get(at);
    if (embedding?.length !== data[0].embedding.length)
      throw fault(endpoint, 'returned vectors that are misnumbered, or of different sizes');
    return Float32Array.from(embedding);
  });
}

async function post(endpoint: Endpoint, json: object): Promise<string> {
  const { default: ky, HTTPError } = await import('ky');
  const key = keyFor(endpoint.address);
  const quote = (text: string): string =>
    (key ? text.replaceAll(key, '[key]') : text).trim().slice(0, LONGEST_QUOTE).replace(/\.$/, '');
  // ky's own timeout ends with the headers, and a server may hang after them.
  const signal = AbortSignal.timeout(Math.ceil(1000 * endpoint.timeout));
  try {
    const headers = key ? { authorization: `Bearer ${key}` } : {};
    return await ky.post(endpoint.address, { json, headers, signal, timeout: false, retry: RETRY }).text();
  } catch (error) {
    if (error instanceof HTTPError) {
      const { status, statusText } = error.response;
      const text = await error.response.text().catch(() => '');
      const said = refusalSchema.safeParse(parseJson(text)).data?.error ?? (text || statusText);
      throw fault(
        endpoint,
        `refused the request with status ${status}: ${quote(said)}`,
        REMEDIES.get(status),
      );
    }
    if (signal.aborted) {
      const remedy = 'If it is only slow, allow more: server:url=…,timeout=600.';
      throw fault(endpoint, `gave no vectors within ${endpoint.timeout} s`, remedy);
    }
    throw fault(endpoint, `cannot be reached: ${quote(reasonOf(error))}`, 'Check that it is running.');
  }
}

/** OpenAI's key goes to OpenAI alone. */
function keyFor({ origin }: URL): string | undefined {
  const { ISOGLOSS_ENCODER_KEY, OPENAI_API_KEY } = process.env;
  return (ISOGLOSS_ENCODER_KEY || (origin === 'https://api.openai.com' ? OPENAI_API_KEY : undefined))?.trim();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fault({ shown }: Endpoint, problem: string, remedy?: string): IsoglossError {
  return new IsoglossError('system', `The encoder at ${shown} ${problem}.`, { remedy });
}
