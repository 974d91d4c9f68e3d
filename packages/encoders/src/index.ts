import type { AnyPlugin } from '@isogloss/core';
import { server } from './server/server.js';
import { transformers } from './transformers/transformers.js';

export { cacheFolder } from './cache-folder.js';
export { server, transformers };

export const encoderPlugins: readonly AnyPlugin[] = [transformers, server];
