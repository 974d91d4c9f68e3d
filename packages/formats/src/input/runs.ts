/**
 * The items of some runs, one by one. An async generator spends several promises on each item, which for a
 * file of short lines is most of the time that reading takes. This spends one, and `map` adds none.
 */
export class Runs<T> implements AsyncIterable<T> {
  readonly #runs: AsyncIterable<Iterable<T>>;

  constructor(runs: AsyncIterable<Iterable<T>>) {
    this.#runs = runs;
  }

  static of<T>(items: AsyncIterable<T>): Runs<T> {
    if (items instanceof Runs) return items;
    return new Runs(eachOf(items, (item) => [item]));
  }

  /** What `change` makes of each item, as that item is asked for. Undefined is left out. */
  map<U>(change: (item: T) => U | undefined): Runs<U> {
    return new Runs(
      eachOf(this.#runs, function* (run) {
        for (const item of run) {
          const changed = change(item);
          if (changed !== undefined) yield changed;
        }
      }),
    );
  }

  [Symbol.asyncIterator](): AsyncIterator<T> {
    const runs = this.#runs[Symbol.asyncIterator]();
    let items: Iterator<T> = [][Symbol.iterator]();
    let refill: Promise<boolean> | undefined;
    const takeNextRun = async (): Promise<boolean> => {
      const run = await runs.next();
      if (!run.done) items = run.value[Symbol.iterator]();
      refill = undefined;
      return !run.done;
    };
    const close = async (): Promise<IteratorResult<T>> => {
      items = [][Symbol.iterator]();
      await runs.return?.();
      return { done: true, value: undefined };
    };
    return {
      async next() {
        try {
          for (let item = items.next(); ; item = items.next()) {
            if (!item.done) return item;
            // Calls that overlap wait for the same run.
            refill ??= takeNextRun();
            if (!(await refill)) return { done: true, value: undefined };
          }
        } catch (error) {
          await close();
          throw error;
        }
      },
      return: close,
    };
  }
}

async function* eachOf<T, U>(items: AsyncIterable<T>, change: (item: T) => U): AsyncGenerator<U> {
  for await (const item of items) yield change(item);
}
