import { once } from 'node:events';
import { IsoglossError } from '@isogloss/core';
import { Redis, type RedisOptions } from 'ioredis';
import { type Address, reasonOf } from './address.js';

export const ANSWER_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = 500;

/** A first attempt that fails is an error. A connection that was once made is made again whenever it drops. */
export async function connect(address: Address, options: RedisOptions): Promise<Redis> {
  const client = new Redis({
    ...address.options,
    ...options,
    retryStrategy: () => RETRY_MILLISECONDS,
    // Or a socket that has already failed would keep the process alive for two seconds.
    disconnectTimeout: 0,
  });
  client.on('error', () => {});
  const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
  try {
    await once(client, 'ready', { signal });
  } catch (error) {
    client.disconnect();
    const reason = signal.aborted
      ? `no answer in ${ANSWER_MILLISECONDS / 1000} seconds`
      : reasonOf(error, address);
    throw new IsoglossError('system', `Redis at ${address.shown} cannot be used: ${reason}.`, {
      remedy: 'Check that redis-server is running there, and the address and password.',
    });
  }
  // An account may lack the right to ask.
  if (!/^cluster_enabled:1/m.test(await client.info('cluster').catch(() => ''))) return client;
  client.disconnect();
  throw new IsoglossError(
    'system',
    `Redis at ${address.shown} is a node of a Redis Cluster, which cannot be used.`,
    {
      remedy: 'Use a server with cluster mode off. It holds only names and hashes, so the smallest will do.',
    },
  );
}
