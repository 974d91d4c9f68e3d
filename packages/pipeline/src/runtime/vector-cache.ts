import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, defaultContext, type Encoder, IsoglossError } from '@isogloss/core';
import { contentHash } from '../jobs/content-hash.js';
import { diskStore } from '../jobs/disk-store.js';
import { checkedVectors, ENCODING, isSameProbe, PROBE } from '../model/encoding.js';
import { counted } from '../model/notes.js';

/** Enough for a model to find texts of one length among them, and few enough to lose. */
const USUAL_BATCH = 256;

/** Keeps each text's vector in `folder`, under a hash of the text, as soon as its batch is done. */
export function withVectorCache(encoder: Encoder, folder: string): Encoder {
  const { name, identity, batchSize = USUAL_BATCH } = encoder;
  let [isWritable, isVerified] = [true, false];

  /** Two digits of the hash make a subfolder, so that none grows huge. */
  function placeOf(text: string): [subfolder: string, key: string] {
    const hash = contentHash(text);
    return [join(folder, hash.slice(0, 2)), hash.slice(2, 32)];
  }

  function read(text: string): Float32Array | undefined {
    const [subfolder, key] = placeOf(text);
    const vector = diskStore(subfolder).get(key);
    return vector instanceof Float32Array ? vector : undefined;
  }

  function write(text: string, vector: Float32Array, context: Context): void {
    const [subfolder, key] = placeOf(text);
    const note = (message: string): void => {
      isWritable = false;
      context.note(message);
    };
    if (isWritable) diskStore(subfolder, { note }).set(key, vector.slice());
  }

  /** A server may have been given another model since, whose vectors must not be mixed with these. */
  async function verify(context: Context): Promise<Float32Array> {
    const [[probe], earlier] = [await checkedVectors(encoder, [PROBE], context), read(PROBE)];
    if (earlier === undefined) write(PROBE, probe, context);
    else if (!isSameProbe(probe, earlier)) {
      throw new IsoglossError(
        'system',
        `The encoder ${name} no longer gives the vectors that are cached for it.`,
        {
          remedy: `If its model has changed, delete ${folder}, or give it another name.`,
        },
      );
    }
    isVerified = true;
    return probe;
  }

  return {
    name,
    identity,
    async encode(texts, context = defaultContext) {
      const known = new Map(texts.map((text) => [text, read(text)]));
      const lacking = (): string[] => [...known.keys()].filter((text) => known.get(text) === undefined);
      const damaged = lacking().filter((text) => existsSync(join(...placeOf(text)))).length;
      if (damaged > 0)
        context.note(`Encoding again ${counted(damaged, 'damaged vector')} of the cache in ${folder}.`);
      if (!isVerified && lacking().length > 0) known.set(PROBE, await verify(context));
      const missing = lacking().sort((a, b) => a.length - b.length);
      for (let from = 0; from < missing.length; from += batchSize) {
        context.progress(ENCODING, from, missing.length);
        const batch = missing.slice(from, from + batchSize);
        for (const [at, vector] of (await checkedVectors(encoder, batch, context)).entries()) {
          known.set(batch[at], vector);
          write(batch[at], vector, context);
        }
        context.progress(ENCODING, from + batch.length, missing.length);
      }
      return texts.map((text) => known.get(text) as Float32Array);
    },
  };
}
