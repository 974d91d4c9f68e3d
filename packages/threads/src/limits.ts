import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { posix } from 'node:path';

/** What this process may use, under the limits of its container or batch job. */
export interface MachineLimits {
  readonly cores: number;
  /** In bytes. */
  readonly memory: number;
  /** In bytes, as `ulimit -v` sets it. It counts all that is reserved, whether it is used or not. */
  readonly addressSpace: number;
}

/** The text of a file, or none if there is no such file. */
type ReadFile = (path: string) => string;

const CGROUPS = '/sys/fs/cgroup';

let known: MachineLimits | undefined;

export function machineLimits(): MachineLimits {
  known ??= limitsWithin({ cores: availableParallelism(), memory: totalmem() }, (path) => {
    try {
      return readFileSync(path, 'utf8');
    } catch {
      return '';
    }
  });
  return known;
}

/** Node 20 knows nothing of a CPU quota, and misses a limit that is set on a parent group, as Slurm's is. */
export function limitsWithin(machine: Omit<MachineLimits, 'addressSpace'>, read: ReadFile): MachineLimits {
  const membership = read('/proc/self/cgroup');
  const numberIn = (folder: string, file: string): number => Number(read(`${folder}/${file}`));
  const unified = groupsOf(membership, '');
  const quotas = [
    ...unified.map((group) => read(`${group}/cpu.max`).split(' ').map(Number)),
    ...groupsOf(membership, 'cpu').map((group) =>
      ['cpu.cfs_quota_us', 'cpu.cfs_period_us'].map((file) => numberIn(group, file)),
    ),
  ];
  const memories = [
    ...unified.flatMap((group) => ['memory.max', 'memory.high'].map((file) => numberIn(group, file))),
    ...groupsOf(membership, 'memory').map((group) => numberIn(group, 'memory.limit_in_bytes')),
  ];
  const [, addressSpace] = /^Max address space +(\d+)/m.exec(read('/proc/self/limits')) ?? [];
  return {
    cores: least(machine.cores, ...quotas.map(([quota, period]) => Math.ceil(quota / period))),
    memory: least(machine.memory, ...memories),
    addressSpace: least(Number(addressSpace)),
  };
}

/** The folders of this process's control group and of its parents. In version 2 the controller has no name. */
function groupsOf(membership: string, controller: string): string[] {
  const lines = [...membership.matchAll(/^\d+:([^:]*):(\/.*)$/gm)];
  const path = lines.find(([, controllers]) => controllers.split(',').includes(controller))?.[2];
  if (path === undefined) return [];
  const steps = path.split('/').filter(Boolean);
  return Array.from({ length: steps.length + 1 }, (_, depth) =>
    posix.join(CGROUPS, controller, ...steps.slice(0, depth)),
  );
}

/** "No limit" is written as `max`, as -1, or not at all. */
function least(...limits: number[]): number {
  return Math.min(...limits.filter((limit) => limit > 0));
}
