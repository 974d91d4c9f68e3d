import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts from a line of code, because a thread inherits Node's flags and `--input-type` forbids a file. */
export function startThread(module: URL, options: WorkerOptions = {}): Worker {
  return new Worker(`import(${JSON.stringify(module.href)})`, { ...options, eval: true });
}
