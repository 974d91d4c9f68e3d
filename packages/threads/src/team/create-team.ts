import {
  type AnyPlugin,
  type Configured,
  type MapOptions,
  serialTeam,
  type Task,
  type Team,
} from '@isogloss/core';
import { freeThreads, resolveThreads } from '../budget.js';
import { referenceTo } from '../plugins/reference.js';
import { enlist, retainCrew } from './crew.js';
import { forkJoin } from './fork-join.js';

export interface TeamOptions {
  /** Including the caller's; as many as there are cores unless given. */
  readonly threads?: number;
}

export interface ThreadTeam extends Team {
  /** Gives up the workers. The team still works afterwards, on the calling thread. */
  close(): void;
}

/** A `map` within a `map` finds the workers taken. */
let isMapping = false;

/** Workers start at once, in the background, and never keep the process alive. */
export function createTeam({ threads }: TeamOptions = {}): ThreadTeam {
  const size = resolveThreads(threads);
  let release = size > 1 ? retainCrew(size - 1) : undefined;
  return {
    size,
    map<Input, Output, Tool extends AnyPlugin>(
      task: Task<Input, Output, Tool>,
      input: Input,
      blocks: number,
      options: MapOptions<Tool> = {},
    ): Output[] {
      const { tool, onProgress } = options;
      const plugin = tool && referenceTo(tool.plugin);
      const helpers = Math.min(freeThreads(size), blocks) - 1;
      if (helpers < 1 || release === undefined || isMapping || (tool && !plugin))
        return serialTeam.map(task, input, blocks, options);
      const work = {
        task: { module: task.module, name: task.name },
        input,
        tool: plugin && { plugin, options: tool.options },
        blocks,
      };
      isMapping = true;
      try {
        return forkJoin(work, enlist(helpers), () => task.open(input, tool as Configured<Tool>), onProgress);
      } finally {
        isMapping = false;
      }
    },
    close() {
      release?.();
      release = undefined;
    },
  };
}
