import { isIP } from 'node:net';
import { IsoglossError, messageOf } from '@isogloss/core';

const DEFAULT_PORT = 6379;

export interface Address {
  /** For messages: it has no user or password. */
  readonly shown: string;
  /** Redis lists clients across its databases, so each has a queue of its own name. */
  readonly queue: string;
  readonly options: {
    readonly host: string;
    readonly port: number;
    readonly db: number;
    readonly username?: string;
    readonly password?: string;
    readonly tls?: { readonly servername?: string };
  };
}

export function parseAddress(text: string): Address {
  try {
    const url = new URL(text.includes('://') ? text : `redis://${text}`);
    const protocol = url.protocol.toLowerCase();
    // An unescaped password spills into the host, path or query, and must not be shown as part of them.
    if (
      !/^rediss?:$/.test(protocol) ||
      url.hostname === '' ||
      !/^\/?\d*$/.test(url.pathname + url.search + url.hash)
    )
      throw new SyntaxError();
    const [port, db] = [Number(url.port || DEFAULT_PORT), Number(url.pathname.slice(1))];
    const host = url.hostname.replace(/^\[|\]$/g, '');
    // Hosted Redis picks the server by this name (SNI), which Node sends only when told to. It may not be an address.
    const tls = { servername: isIP(host) ? undefined : host };
    return {
      shown: `${protocol}//${url.hostname}:${port}${db === 0 ? '' : `/${db}`}`,
      queue: `isogloss-${db}`,
      options: {
        host,
        port,
        db,
        username: decodeURIComponent(url.username) || undefined,
        password: decodeURIComponent(url.password) || process.env.ISOGLOSS_REDIS_PASSWORD || undefined,
        tls: protocol === 'rediss:' ? tls : undefined,
      },
    };
  } catch {
    throw new IsoglossError(
      'usage',
      'The address of Redis is not of the form redis://[user:password@]host[:port][/database].',
      {
        remedy: 'Percent-encode the password, or put it in ISOGLOSS_REDIS_PASSWORD.',
      },
    );
  }
}

/** A server may quote the command that it refuses. For the same reason, its errors are never kept as a `cause`. */
export function reasonOf(error: unknown, { options: { password } }: Address): string {
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error)
    .replace(/, with args beginning with.*/s, '')
    .replace(/\.$/, '');
  return password === undefined ? message : message.replaceAll(password, '…');
}
