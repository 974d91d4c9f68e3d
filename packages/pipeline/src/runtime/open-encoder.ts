import { join } from 'node:path';
import type { AnyPlugin, Choice, Encoder, Registry } from '@isogloss/core';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { contentHash } from '../jobs/content-hash.js';
import { importOptional } from './optional.js';
import { standardRegistry } from './standard-registry.js';
import { withVectorCache } from './vector-cache.js';

export interface OpenEncoderOptions {
  /** Holds an encoder of your own, if it is one of those that is named. */
  readonly registry?: Registry;
  /** The folder in which vectors are kept, or false for none. The default is under `ISOGLOSS_CACHE`. */
  readonly cache?: string | false;
}

const KEYS: Keys<OpenEncoderOptions> = { registry: true, cache: true };

interface EncodersPackage {
  readonly encoderPlugins: readonly AnyPlugin[];
  cacheFolder(): string;
}

const importEncoders = (): Promise<EncodersPackage> => importOptional('@isogloss/encoders', 'An encoder');

/** The registry with the encoders of the optional package @isogloss/encoders. */
export async function withEncoders(registry: Registry): Promise<Registry> {
  const known = registry.list('encoder').map(({ name }) => name);
  return registry.with((await importEncoders()).encoderPlugins.filter(({ name }) => !known.includes(name)));
}

/**
 * An encoder whose vectors are kept on disk, from a name on Hugging Face, a folder, an OpenAI-style address, or the
 * choice of a plugin. Nothing is downloaded or called until it meets a text that is new to it.
 *
 * @example
 * const encoder = await openEncoder('sentence-transformers/LaBSE');
 * const { matches } = await align(chinese, english, { languages: { source: 'zh', target: 'en' }, encoder });
 */
export async function openEncoder(given: Choice, options: OpenEncoderOptions = {}): Promise<Encoder> {
  checkKeys('openEncoder', options, KEYS);
  const registry = await withEncoders(options.registry ?? standardRegistry);
  const choice = registry.resolve('encoder', choiceOf(given, registry));
  const encoder = registry.create('encoder', choice);
  const { cache = join((await importEncoders()).cacheFolder(), 'vectors') } = options;
  if (cache === false) return encoder;
  const { codeHash } = registry.get('encoder', choice.name);
  return withVectorCache(
    encoder,
    join(cache, contentHash([encoder.identity ?? choice, codeHash ?? '']).slice(0, 16)),
  );
}

function choiceOf(given: Choice, registry: Registry): Choice {
  if (typeof given !== 'string' || registry.list('encoder').some(({ name }) => name === given)) return given;
  return /^https?:\/\//i.test(given)
    ? { name: 'server', url: given }
    : { name: 'transformers', model: given };
}
