import manifest from '#manifest' with { type: 'json' };

/** Stands for the built-in code in cache keys and signatures. */
export const VERSION: string = manifest.version;
