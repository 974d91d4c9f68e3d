import { IsoglossError } from '@isogloss/core';
import { fusedMethods } from './fused.js';
import type { Method, NamedMethod } from './method.js';
import { paperMethods } from './paper.js';
import { slideMethods } from './slides.js';

export const namedMethods: ReadonlyMap<string, NamedMethod> = new Map(
  Object.entries({ ...fusedMethods, ...paperMethods, ...slideMethods }),
);

export function findMethod(method: string | Method = 'fused'): Method {
  if (typeof method !== 'string') return method;
  const named = namedMethods.get(method);
  if (named !== undefined) return named;
  throw new IsoglossError('usage', `There is no method named "${method}".`, {
    remedy: `Known: ${[...namedMethods.keys()].join(', ')}.`,
  });
}
