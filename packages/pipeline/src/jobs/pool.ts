/**
 * Works on at most `concurrency` items at once, and takes each from `items` only when its turn comes. After a
 * failure no more are started, and it is thrown once those under way have ended.
 */
export async function mapConcurrently<T, Result>(
  items: Iterable<T>,
  concurrency: number,
  work: (item: T) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let started = 0;
  // A loop that fails closes the generator, which ends the others.
  const waiting = (function* () {
    for (const item of items) yield [started++, item] as const;
  })();
  const workInTurn = async (): Promise<void> => {
    for (const [at, item] of waiting) results[at] = await work(item);
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: concurrency }, workInTurn)))
    if (outcome.status === 'rejected') throw outcome.reason;
  return results;
}
