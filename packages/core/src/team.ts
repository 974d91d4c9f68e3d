import type { AnyPlugin, Configured } from './plugin.js';

/**
 * Work that falls into numbered blocks, which may run in any order and on any thread. The result must not
 * depend on the number of threads, so that it is the same on every machine.
 */
export interface Task<Input, Output, Tool extends AnyPlugin = never> {
  /** A worker imports the module at this address, `import.meta.url`, and takes the export called `name`. */
  readonly module: string;
  readonly name: string;
  /** Called once on each thread that takes part. A worker gets a structured clone of the input. */
  open(input: Input, tool: Configured<Tool>): (block: number) => Output;
}

export interface MapOptions<Tool extends AnyPlugin> {
  /** A plugin that the task needs. One with no module address keeps the task on the calling thread. */
  readonly tool?: Configured<Tool>;
  /** Called on the calling thread, now and then, with the number of finished blocks. */
  readonly onProgress?: (done: number) => void;
  /** About how long the blocks take on one thread. It lets a team put off starting threads that would not pay. */
  readonly seconds?: number;
  /** Work that the caller does first, while the others start on the blocks. A `map` in it gets those that are free. */
  readonly meanwhile?: () => void;
}

/** Threads that share memory. The caller works too and returns when all is done, so numerics stay synchronous. */
export interface Team {
  readonly size: number;
  /** The outputs of blocks 0 to `blocks` − 1, in that order. */
  map<Input, Output, Tool extends AnyPlugin = never>(
    task: Task<Input, Output, Tool>,
    input: Input,
    blocks: number,
    options?: MapOptions<Tool>,
  ): Output[];
}

/** The calling thread alone. */
export const serialTeam: Team = {
  size: 1,
  map<Input, Output, Tool extends AnyPlugin>(
    task: Task<Input, Output, Tool>,
    input: Input,
    blocks: number,
    { tool, onProgress, meanwhile }: MapOptions<Tool> = {},
  ): Output[] {
    meanwhile?.();
    const runBlock = task.open(input, tool as Configured<Tool>);
    return Array.from({ length: blocks }, (_, block) => {
      const output = runBlock(block);
      onProgress?.(block + 1);
      return output;
    });
  },
};
