import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Project, Row } from '../model/project.js';
import type { WorkerClient } from '../parts/worker-client.js';
import type { SentenceTools } from '../tools.js';
import { searchText } from './views.js';

/** Few enough that the page never pauses over a batch. */
const BATCH = 1000;

export interface Warnings {
  /** Empty until the row has been checked. */
  of(row: Row): readonly string[];
  readonly isComplete: boolean;
}

const NONE: readonly string[] = [];

/** Has the worker check each row once, a batch at a time. The result is a new object whenever there is news. */
export function useWarnings({ rows, languages }: Project, tools?: WorkerClient<SentenceTools>): Warnings {
  const [checked, warned] = useMemo(
    () => [new WeakSet<Row>(), new WeakMap<Row, readonly string[]>()] as const,
    [],
  );
  const of = useMemo(() => (row: Row) => warned.get(row) ?? NONE, []);
  const [warnings, setWarnings] = useState<Warnings>({ of, isComplete: false });
  useEffect(() => {
    let isCurrent = true;
    const checkAll = async (client: WorkerClient<SentenceTools>): Promise<void> => {
      const unchecked = rows.filter((row) => !checked.has(row));
      for (let from = 0; isCurrent && (from === 0 || from < unchecked.length); from += BATCH) {
        const batch = unchecked.slice(from, from + BATCH);
        const pairs = batch.map(({ source, target }) => ({ source, target }));
        const found = await client.call((remote) => remote.check(pairs, languages));
        for (const [at, row] of batch.entries()) {
          checked.add(row);
          if (found[at].length > 0) warned.set(row, found[at]);
          // Folding all rows at the first key of a search would be felt.
          searchText(row);
        }
        const isComplete = from + BATCH >= unchecked.length;
        const hasNews = found.some((reasons) => reasons.length > 0);
        setWarnings((last) => (hasNews || isComplete !== last.isComplete ? { of, isComplete } : last));
      }
    };
    const start = (client: WorkerClient<SentenceTools>): Promise<void> =>
      // Cancelling another task ends the worker, and a new one goes on from there.
      checkAll(client).catch((error: Error) =>
        error.name === 'AbortError' ? start(client) : reportError(error),
      );
    if (tools !== undefined) start(tools);
    return () => {
      isCurrent = false;
    };
  }, [rows]);
  return warnings;
}
