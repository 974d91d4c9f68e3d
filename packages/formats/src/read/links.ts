import type { Link } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { recordsOf } from './records.js';

/** Streams the pairs of ids in any aligner's result, a gold standard or a reviewed list, in the file's order. */
export async function* readLinks(path: string, options: ReadOptions = {}): AsyncIterable<Link> {
  const tally = new Tally(options);
  const records = recordsOf(path, options, tally, (input) =>
    chooseReader('links', input, options).links(input),
  );
  let isEmpty = true;
  for await (const { record, file } of records) {
    isEmpty = false;
    const { source, target, score, decision, line } = record;
    if (source === '' || target === '') tally.leaveOut({ file, line }, 'lacking one of its two ids');
    else
      yield {
        source,
        target,
        ...(score !== undefined && { score }),
        ...(decision !== undefined && { decision }),
      };
  }
  tally.report();
  if (isEmpty) tally.noteEmpty([path], 'pairs of ids');
}
