import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { IsoglossError, messageOf } from '@isogloss/core';
import { SITE_FOLDER } from './built.js';

/** A browser keeps projects by address, so the port is the same each time. */
const DEFAULT_PORT = 7467;
const LOOPBACK = '127.0.0.1';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

const HEADERS = {
  // A worker obeys only this, and not the policy in its page's markup.
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export interface NamedFile {
  /** What the app calls it. */
  readonly name: string;
  readonly path: string;
}

export interface ServeOptions {
  /** For the app to start with. */
  readonly files?: readonly NamedFile[];
  /** The default is 7467. With 0, any that is free. */
  readonly port?: number;
}

export interface AppServer {
  /** With files, it ends in the key to them. */
  readonly url: string;
  close(): Promise<void>;
}

type Reply = readonly [status: number, body: string | Uint8Array, type?: string];

/**
 * Serves the app on loopback. The files go only to a request that shows a random key, which the page finds in its
 * address, after the `#`. No request's path is ever joined to a folder's.
 */
export async function serveApp({ files = [], port = DEFAULT_PORT }: ServeOptions = {}): Promise<AppServer> {
  const key = randomBytes(16).toString('hex');
  const names = readdirSync(SITE_FOLDER, { recursive: true, encoding: 'utf8' });
  const site = new Map(names.map((name) => [`/${name.replaceAll(sep, '/')}`, join(SITE_FOLDER, name)]));
  site.set('/', join(SITE_FOLDER, 'index.html'));
  const named = new Map(files.map(({ path }, at) => [`/files/${at}`, path]));

  async function reply({ method, url = '', headers, socket }: IncomingMessage): Promise<Reply> {
    // Another site can point its own name at loopback, but cannot make the browser give ours.
    if (![LOOPBACK, 'localhost'].some((host) => headers.host === `${host}:${socket.localPort}`))
      return [403, 'Unknown host.'];
    if (method !== 'GET' && method !== 'HEAD') return [405, 'This server only reads.'];
    const [route] = url.split('?');
    if (route.startsWith('/files/') && headers.authorization !== `Bearer ${key}`)
      return [403, 'This address is from an earlier run. Use the one that `isogloss open` printed.'];
    if (route === '/files/') return [200, JSON.stringify(files.map(({ name }) => name)), TYPES['.json']];
    const path = site.get(route) ?? named.get(route);
    if (path === undefined) return [404, 'Not found.'];
    return [200, await readFile(path), site.has(route) ? TYPES[extname(path)] : 'application/octet-stream'];
  }

  const server = createServer(async (request, response) => {
    const [status, body, type = 'text/plain'] = await reply(request).catch(
      (error): Reply => [404, messageOf(error)],
    );
    response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new IsoglossError('usage', isTaken ? `Port ${port} is in use.` : messageOf(error), {
      remedy: 'If the app is open already, drop the files on it. Otherwise give another --port.',
    });
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${files.length > 0 ? `#files=${key}` : ''}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
