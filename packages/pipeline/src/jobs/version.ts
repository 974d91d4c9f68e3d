import { createRequire } from 'node:module';

/** Stands for the built-in code in cache keys and signatures. */
export const VERSION: string = createRequire(import.meta.url)('#manifest').version;
