import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';

export const NO_REDIS = 'redis-server is not installed';
export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** A loopback port that was just opened and closed again, so nothing listens on it. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A server that saves nothing, so that it comes back empty. */
export async function startRedis(password, more = [], cwd = tmpdir()) {
  const port = await freePort();
  let server: ChildProcess;
  const redis = {
    port,
    url: `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    start() {
      const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
      server = spawn('redis-server', [...settings, ...more], { cwd });
      let log = '';
      return new Promise((resolve, reject) => {
        server.once('exit', () => reject(new Error(log)));
        server.stdout.on('data', (chunk) => {
          log += chunk;
          if (log.includes('Ready to accept connections')) resolve();
        });
      });
    },
    async stop() {
      if (server.kill('SIGKILL')) await once(server, 'exit');
    },
  };
  await redis.start();
  return redis;
}
