import { createHash, type Hash } from 'node:crypto';
import type { Stored } from '@isogloss/core';

/** SHA-256 of a value, whatever the order of its keys. A key that is undefined counts as absent. */
export function contentHash(value: Stored): string {
  const hash = createHash('sha256');
  feed(hash, value);
  return hash.digest('hex');
}

// Every part starts with its type and length, so that no two values feed the same bytes.
function feed(hash: Hash, value: Stored | undefined): void {
  if (typeof value === 'string') {
    hash.update(JSON.stringify(value));
  } else if (typeof value !== 'object' || value === null) {
    hash.update(`${value};`);
  } else if (ArrayBuffer.isView(value)) {
    hash.update(`${value[Symbol.toStringTag]}(${value.length})`).update(value);
  } else if (Array.isArray(value)) {
    hash.update(`[${value.length}]`);
    // One update for a vocabulary, not one for each word.
    if (value.every((item) => typeof item === 'string')) hash.update(JSON.stringify(value));
    else for (const item of value) feed(hash, item);
  } else {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    hash.update(`{${entries.length}}`);
    for (const [key, item] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
      feed(hash, key);
      feed(hash, item);
    }
  }
}
