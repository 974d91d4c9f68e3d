import { totalmem } from 'node:os';
import { type Backend, type Context, defaultContext, parseOptions, type Registry, z } from '@isogloss/core';
import { createTeam } from '@isogloss/threads';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import type { RunOptions } from '../inputs/run-options.js';
import { loadPlugins } from './load-plugins.js';
import { importOptional } from './optional.js';
import { standardRegistry } from './standard-registry.js';

const SHARE_OF_MEMORY = 0.75;

export interface RuntimeOptions extends Partial<Pick<Context, 'seed' | 'memory' | 'note' | 'progress'>> {
  /** The default is one for each core. The number never changes a result. */
  readonly threads?: number;
  /** `openblas` needs the package @isogloss/openblas and the system's library. */
  readonly backend?: 'wasm' | 'openblas';
  /** Modules that export plugins: files, folders or package names. */
  readonly plugins?: readonly string[];
}

const KEYS: Keys<RuntimeOptions> = {
  threads: true,
  backend: true,
  seed: true,
  memory: true,
  plugins: true,
  note: true,
  progress: true,
};

/** Spread it into the options of `train`, `loadModel` and the like. */
export interface Runtime {
  readonly context: Context;
  /** The built-in plugins and the loaded ones. */
  readonly registry: Registry;
  /** Stops the threads. They never keep a process alive, so a short program need not call it. */
  close(): void;
}

const runtimeOptions = z.object({
  threads: z.int().min(1).max(256).optional(),
  backend: z.enum(['wasm', 'openblas']).default('wasm'),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(0),
  memory: z.number().positive().default(usableMemory),
});

export async function openRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  checkKeys('openRuntime', options, KEYS, { runtime: false });
  const { threads, backend, seed, memory } = parseOptions(runtimeOptions, options, 'runtime');
  const { note = defaultContext.note, progress = defaultContext.progress } = options;
  const registry = standardRegistry.with(await loadPlugins(options.plugins ?? []));
  const native = backend === 'openblas' ? await loadOpenblas(threads) : undefined;
  const team = createTeam({ threads });
  return {
    context: { ...defaultContext, team, backend: native, seed, memory, note, progress },
    registry,
    close: () => team.close(),
  };
}

let sharedContext: Context | undefined;

/** Fills in what a caller left out: every built-in plugin, and every core. */
export function withDefaults<Options extends RunOptions>(options: Options): Options & Required<RunOptions> {
  const { registry = standardRegistry, context } = options;
  if (context !== undefined) return { ...options, registry, context };
  sharedContext ??= { ...defaultContext, team: createTeam(), memory: usableMemory() };
  return { ...options, registry, context: sharedContext };
}

function usableMemory(): number {
  return SHARE_OF_MEMORY * Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
}

async function loadOpenblas(threads: number | undefined): Promise<Backend> {
  type Module = { openblasBackend(options: { threads?: number }): Backend | Promise<Backend> };
  return (await importOptional<Module>('@isogloss/openblas', 'The OpenBLAS back end')).openblasBackend({
    threads,
  });
}
