import { type Remote, wrap } from 'comlink';

/** Calls into a worker, which starts when it is first needed. */
export class WorkerClient<Api> {
  readonly #create: () => Worker;
  #running?: { readonly worker: Worker; readonly remote: Remote<Api> };
  readonly #rejections = new Set<(reason: Error) => void>();

  constructor(create: () => Worker) {
    this.#create = create;
  }

  /** The aligner does not pause to listen, so an abort ends the worker, and with it every call under way. */
  call<Result>(use: (remote: Remote<Api>) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => this.#stop(signal?.reason);
      signal?.addEventListener('abort', abort);
      this.#rejections.add(reject);
      this.#running ??= this.#start();
      use(this.#running.remote)
        .then(resolve, reject)
        .finally(() => {
          this.#rejections.delete(reject);
          signal?.removeEventListener('abort', abort);
        });
    });
  }

  #start(): { worker: Worker; remote: Remote<Api> } {
    const worker = this.#create();
    worker.addEventListener('error', ({ message }) =>
      this.#stop(
        new Error(message || 'A part of the app could not be loaded. Reload the page, and try again.'),
      ),
    );
    return { worker, remote: wrap<Api>(worker) };
  }

  #stop(reason: Error): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#rejections) reject(reason);
    this.#rejections.clear();
  }
}
