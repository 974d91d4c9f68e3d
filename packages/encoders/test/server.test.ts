import { inspect } from 'node:util';
import { checkPlugin } from '@isogloss/core/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { server } from '../src/index.js';
import { bagOfWords, embeddingsOf, standIn } from './stand-in.js';

afterEach(() => vi.unstubAllEnvs());

const TEXTS = ['one', 'two words', 'and three more'];
const failureOf = (options) =>
  server
    .create(options)
    .encode(TEXTS)
    .catch((error) => error);

test('conforms', async () => {
  await checkPlugin(server, { options: { url: (await standIn()).url } });
});

test.each(['', '/', '/v1', '/v1/', '/v1/embeddings'])('takes the address with "%s"', async (path) => {
  const { url, requests } = await standIn();
  await server.create({ url: url + path, model: 'small', prefix: 'query: ' }).encode(['a']);
  expect(requests).toMatchObject([{ path: '/v1/embeddings', body: { model: 'small', input: ['query: a'] } }]);
});

test('goes by the numbers of the vectors, and keeps to the size of a batch', async () => {
  const { url, requests } = await standIn(({ body }) => ({ data: embeddingsOf(body.input).data.reverse() }));
  expect(await server.create({ url, batch: 2 }).encode(TEXTS)).toEqual(TEXTS.map((text) => bagOfWords(text)));
  expect(requests.map(({ body }) => body.input.length)).toEqual([2, 1]);
});

test.each(['many short words '.repeat(30).trim(), '文🙂'.repeat(101)])(
  'sends all of a long text, in parts',
  async (text) => {
    const { url, requests } = await standIn();
    expect(await server.create({ url, characters: 50 }).encode([text])).toHaveLength(1);
    const parts = requests[0].body.input;
    expect(parts.join(text.includes(' ') ? ' ' : '')).toBe(text);
    expect(parts.every((part) => [...part].length <= 50 && part.isWellFormed())).toBe(true);
  },
);

test('tries again when the server is busy', async () => {
  const { url, requests } = await standIn(({ body }, response, number) => {
    if (number > 2) return embeddingsOf(body.input);
    response.writeHead([429, 503][number - 1], { 'retry-after': '0' }).end();
  });
  expect(await server.create({ url }).encode(TEXTS)).toHaveLength(3);
  expect(requests).toHaveLength(3);
});

test.each([
  ['too few vectors', ({ body }) => embeddingsOf(body.input.slice(1)), 'returned 2 vectors for 3 texts'],
  ['a web page', (_, response) => void response.end('<html>'), 'did not answer with embeddings'],
  ['one number thrice', () => ({ data: TEXTS.map(() => ({ index: 0, embedding: [1] })) }), 'misnumbered'],
  [
    'a refusal',
    (_, response) => void response.writeHead(404).end('{"error":{"message":"no such model"}}'),
    'status 404: no such model',
  ],
])('says that it got %s, and asks only once', async (_, answer, message) => {
  const { url, requests } = await standIn(answer);
  expect(await failureOf({ url })).toMatchObject({
    code: 'system',
    message: expect.stringContaining(message),
  });
  expect(requests).toHaveLength(1);
});

test.each([
  ['before', () => {}],
  ['after', (_, response) => void response.write('{"data":')],
])('gives up on a server that hangs %s its headers', async (_, answer) => {
  const { url } = await standIn(answer);
  expect((await failureOf({ url, timeout: 0.2 })).message).toContain('gave no vectors within 0.2 s');
});

test('says that a server is down', async () => {
  const { url, close } = await standIn();
  await close();
  expect((await failureOf({ url })).message).toMatch(/cannot be reached: .*ECONNREFUSED/);
});

test('sends its key, and shows it nowhere', async () => {
  vi.stubEnv('ISOGLOSS_ENCODER_KEY', 'sk-secret');
  const { url, requests } = await standIn(({ headers }, response) => {
    response.writeHead(401).end(JSON.stringify({ error: `Wrong: ${headers.authorization}` }));
  });
  const options = { url: `${url}/v1?key=sk-secret` };
  const error = await failureOf(options);
  expect(requests[0].headers.authorization).toBe('Bearer sk-secret');
  expect(error.message).toContain('status 401: Wrong: Bearer [key]');
  expect(inspect([error, server.create(options)], { depth: 9 })).not.toContain('sk-secret');
});

test("keeps OpenAI's key from other servers", async () => {
  vi.stubEnv('ISOGLOSS_ENCODER_KEY', '');
  vi.stubEnv('OPENAI_API_KEY', 'sk-secret');
  const { url, requests } = await standIn();
  await server.create({ url }).encode(TEXTS);
  expect(requests[0].headers.authorization).toBeUndefined();
});
