import { type Backend, type Context, defaultContext, parseOptions, type Registry, z } from '@isogloss/core';
import { createTeam, ensureHeap, machineLimits } from '@isogloss/threads';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import type { RunOptions } from '../inputs/run-options.js';
import { loadPlugins } from './load-plugins.js';
import { importOptional } from './optional.js';
import { standardRegistry } from './standard-registry.js';

const SHARE_OF_MEMORY = 0.75;
/** Under `ulimit -v` the rest goes to what V8 and the threads reserve. */
const SHARE_OF_ADDRESS_SPACE = 0.5;

export interface RuntimeOptions extends Partial<Pick<Context, 'seed' | 'memory' | 'note' | 'progress'>> {
  /** The default is one for each core that the process may use. The number never changes a result. */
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
  const native = backend === 'openblas' ? await loadOpenblas(threads ?? machineLimits().cores) : undefined;
  const team = createTeam({ threads });
  if (team.size < (threads ?? 0) && Number.isFinite(machineLimits().addressSpace))
    note(`The limit on address space (ulimit -v) leaves room for ${team.size} of the ${threads} threads.`);
  const watched: Context['progress'] = (...report) => {
    progress(...report);
    ensureHeap();
  };
  return {
    context: {
      ...defaultContext,
      team,
      backend: native,
      seed,
      memory,
      ensureHeap,
      note,
      progress: watched,
    },
    registry,
    close: () => team.close(),
  };
}

let sharedContext: Context | undefined;

/** Fills in what a caller left out: every built-in plugin, and every core. */
export function withDefaults<Options extends RunOptions>(options: Options): Options & Required<RunOptions> {
  const { registry = standardRegistry, context } = options;
  if (context !== undefined) return { ...options, registry, context };
  sharedContext ??= {
    ...defaultContext,
    team: createTeam(),
    memory: usableMemory(),
    ensureHeap,
    progress: () => ensureHeap(),
  };
  return { ...options, registry, context: sharedContext };
}

function usableMemory(): number {
  const { memory, addressSpace } = machineLimits();
  return Math.min(SHARE_OF_MEMORY * memory, SHARE_OF_ADDRESS_SPACE * addressSpace);
}

async function loadOpenblas(threads: number): Promise<Backend> {
  type Module = { openblasBackend(options: { threads?: number }): Backend | Promise<Backend> };
  return (await importOptional<Module>('@isogloss/openblas', 'The OpenBLAS back end')).openblasBackend({
    threads,
  });
}
