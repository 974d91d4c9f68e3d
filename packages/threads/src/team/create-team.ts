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
import { enlist, isIdle, type Member, retainCrew } from './crew.js';
import { forkJoin } from './fork-join.js';

export interface TeamOptions {
  /** Including the caller's; as many as there are cores unless given. */
  readonly threads?: number;
}

export interface ThreadTeam extends Team {
  /** Gives up the workers. The team still works afterwards, on the calling thread. */
  close(): void;
}

/** A new worker loads and compiles the code all over again, which slows a short command down. */
const SECONDS_WORTH_STARTING = 0.4;

/** The workers of the outermost `map` that is under way. One within it gets those of them that are idle. */
let enlisted: readonly Member[] | undefined;

/** Workers start in the background once there is enough work, and never keep the process alive. */
export function createTeam({ threads }: TeamOptions = {}): ThreadTeam {
  const size = resolveThreads(threads);
  let release = size > 1 ? retainCrew() : undefined;
  let secondsOffered = 0;
  return {
    size,
    map<Input, Output, Tool extends AnyPlugin>(
      task: Task<Input, Output, Tool>,
      input: Input,
      blocks: number,
      options: MapOptions<Tool> = {},
    ): Output[] {
      const { tool } = options;
      const plugin = tool && referenceTo(tool.plugin);
      const others = freeThreads(size) - 1;
      const wanted = Math.min(others, options.meanwhile === undefined ? blocks - 1 : blocks);
      const canShare = wanted > 0 && release !== undefined && (tool === undefined || plugin !== undefined);
      if (canShare) secondsOffered += options.seconds ?? SECONDS_WORTH_STARTING;
      const outer = enlisted;
      const free =
        canShare && secondsOffered >= SECONDS_WORTH_STARTING ? (outer?.filter(isIdle) ?? enlist(others)) : [];
      if (free.length === 0) return serialTeam.map(task, input, blocks, options);
      const work = {
        task: { module: task.module, name: task.name },
        input,
        tool: tool && plugin && { plugin, options: tool.options },
        blocks,
      };
      enlisted ??= free;
      try {
        return forkJoin(
          work,
          free.slice(0, wanted),
          () => task.open(input, tool as Configured<Tool>),
          options,
        );
      } finally {
        enlisted = outer;
      }
    },
    close() {
      release?.();
      release = undefined;
    },
  };
}
