import { type BigIntStats, fstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { IsoglossError } from '@isogloss/core';

interface Output {
  readonly path: string;
  /** The flag that names it. */
  readonly by: string;
}

/** Hears of each file that a command reads or writes, in any order, and refuses the use that would lose one. */
export class OutputGuard {
  readonly #inputs = new Map<string, string>();
  readonly #outputs = new Map<string, Output>();

  reads(path: string): void {
    const file = path === '-' ? identityOf(attempt(() => fstatSync(0, { bigint: true }))) : fileAt(path);
    if (file === undefined) return;
    const output = this.#outputs.get(file);
    if (output !== undefined) refuse(output, `the input ${nameOf(path)}`);
    this.#inputs.set(file, path);
  }

  writes(path: string, by: string): void {
    const file = /^(-$|\/dev\/(std|fd\/))/.test(path) ? undefined : fileAt(path);
    if (file === undefined) return;
    const [input, other] = [this.#inputs.get(file), this.#outputs.get(file)];
    if (input !== undefined) refuse({ path, by }, `the input ${nameOf(input)}`);
    if (other !== undefined && other.by !== by) refuse({ path, by }, `the output of ${other.by}`);
    this.#outputs.set(file, { path, by });
  }
}

function refuse({ path, by }: Output, victim: string): never {
  throw new IsoglossError('usage', `Writing ${path} would replace ${victim}.`, {
    remedy: `Give ${by} another name.`,
  });
}

const nameOf = (path: string): string => (path === '-' ? 'that is redirected to this command' : path);

/** The same for every path to one file, whether or not it is there yet. Devices, pipes and folders have none. */
function fileAt(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }) ?? 'missing');
  if (stats !== 'missing') return identityOf(stats);
  const folder = attempt(() => realpathSync.native(dirname(path))) ?? resolve(dirname(path));
  const link = attempt(() => readlinkSync(path));
  return link === undefined ? join(folder, basename(path)) : fileAt(resolve(folder, link));
}

function identityOf(stats: BigIntStats | undefined): string | undefined {
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Whoever opens a path says what is wrong with it. */
function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
