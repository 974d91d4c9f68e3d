import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where downloaded models and encoded sentences are kept: `ISOGLOSS_CACHE`, or the system's folder for caches. */
export function cacheFolder(): string {
  return resolve(process.env.ISOGLOSS_CACHE || envPaths('isogloss', { suffix: '' }).cache);
}
