import { createServer } from 'node:http';
import { hashText, seededRandom } from '@isogloss/core';
import { onTestFinished } from 'vitest';

/** A random direction for each word, summed. `meaning` says which words are the same. */
export function bagOfWords(text, meaning = (word) => word, size = 64) {
  const vector = new Float32Array(size);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    const random = seededRandom(hashText(meaning(word)) >>> 1);
    for (let at = 0; at < size; at++) vector[at] += random.uniform() - 0.5;
  }
  return vector;
}

export function embeddingsOf(input, encode = bagOfWords) {
  return { data: input.map((text, index) => ({ index, embedding: [...encode(text)] })) };
}

/** A server for one test. It sends what `answer` returns, as JSON, unless that is undefined. */
export async function standIn(answer = ({ body }) => embeddingsOf(body.input)) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const seen = { path: request.url, headers: request.headers, body: text && JSON.parse(text) };
    const result = answer(seen, response, requests.push(seen));
    if (result !== undefined) response.end(JSON.stringify(result));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
