import { IsoglossError, otherSide, type TableRow } from '@isogloss/core';
import { storedTypeOf } from '@isogloss/formats';
import { loadIndex, type SearchResult } from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import { firstIds } from '../first-ids.js';
import { type CommonFlags, invoke, rounded } from '../invocation.js';
import {
  inputFlags,
  modelOption,
  outputFlags,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { wholeNumber } from '../parse-values.js';
import { refuseVectors } from '../unused-vectors.js';

interface Flags extends CommonFlags, VectorFlags {
  readonly model: string;
  readonly queries?: string;
  readonly query?: string;
  readonly top?: number;
  readonly reverse?: boolean;
  readonly exact?: boolean;
  readonly evidence?: boolean;
}

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description('rank documents of one language for queries in the other')
    .argument('<collection>', 'documents in the target language, or an index of them')
    .addOption(modelOption().makeOptionMandatory())
    .addOption(new Option('--queries <file>', 'documents in the source language').conflicts('query'))
    .option('--query <text>', 'one query')
    .option('--top <k>', 'how many documents to list for each query (default: 10)', wholeNumber(1))
    .option('--reverse', 'the queries are in the target language, and the collection in the source language')
    .option('--exact', 'score every pair in full, however large the collection')
    .option('--evidence', 'add a column that says whether a hit rests on words, or on spelling alone');
  withFlags(command, outputFlags, inputFlags, vectorFlags, runtimeFlags)
    .addHelpText(
      'after',
      '\nExample:\n  isogloss search french/ --query "printing labels" -m model.safetensors',
    )
    .action((path: string, flags: Flags) =>
      invoke(flags, async ({ openModel, documents, write, note }) => {
        if ((flags.queries ?? flags.query) === undefined) {
          throw new IsoglossError('usage', 'There is nothing to search for.', {
            remedy: 'Give --query or --queries.',
          });
        }
        const model = await openModel(flags.model);
        const index = (await storedTypeOf(path)) === undefined ? undefined : await loadIndex(path);
        const reverse = flags.reverse ?? index?.side === 'source';
        const side = reverse ? 'source' : 'target';
        const asking = otherSide(side);
        if (flags.query !== undefined) refuseVectors(flags, asking, '--query is text alone');
        if (index !== undefined) refuseVectors(flags, side, 'an index holds its own');
        const queries =
          flags.queries === undefined
            ? [flags.query ?? '']
            : documents(flags.queries, model.languages[asking], flags[`${asking}Vectors`]);
        const collection = index ?? documents(path, model.languages[side], flags[`${side}Vectors`]);
        const results = await model.search(queries, collection, {
          top: flags.top,
          reverse,
          exact: flags.exact,
        });
        const columns = ['query_id', 'document_id', 'rank', 'score', ...(flags.evidence ? ['evidence'] : [])];
        await write({ columns, rows: rowsOf(results) });
        noteWeakResults(results, note);
      }),
    );
}

function* rowsOf(results: readonly SearchResult[]): Generator<TableRow> {
  for (const { id: query_id, hits } of results) {
    yield* hits.map(({ id, score, spellingOnly }, at) => ({
      query_id,
      document_id: id,
      rank: at + 1,
      score: rounded(score),
      evidence: spellingOnly ? 'spelling' : 'words',
    }));
  }
}

function noteWeakResults(results: readonly SearchResult[], note: (message: string) => void): void {
  const unanswered = results.filter(({ hits }) => hits.length === 0);
  if (unanswered.length > 0) {
    const which =
      results.length === 1 ? 'the query' : `${unanswered.length} of the queries: ${firstIds(unanswered)}`;
    note(`Nothing matches ${which}.`);
  }
  const hits = results.flatMap((result) => result.hits);
  const weak = hits.filter(({ spellingOnly }) => spellingOnly);
  if (weak.length > 0)
    note(
      `Only spelling is behind ${weak.length} of the ${hits.length} hits: ${firstIds(weak)}. --evidence marks them.`,
    );
}
