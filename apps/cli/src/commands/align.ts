import type { Executor } from '@isogloss/core';
import { type Command, Option } from 'commander';
import { readCollections } from '../align/collections.js';
import { type AlignFlags, checkUsage } from '../align/flags.js';
import { alignGrouped } from '../align/grouped.js';
import { alignMultilingual } from '../align/multilingual.js';
import { type Request, requestOf } from '../align/request.js';
import { alignWhole } from '../align/whole.js';
import { type ClusterFlags, clusterFlags, withCluster } from '../cluster-flags.js';
import { type Invocation, invoke } from '../invocation.js';
import { languageCheckOption, listOf, severalLanguagesOption } from '../language-flags.js';
import { methodFlags } from '../method-flags.js';
import { inputFlags, modelOption, outputFlags, runtimeFlags, vectorFlags, withFlags } from '../options.js';
import { parseChoice, parseProbability } from '../parse-values.js';
import { propertyFlags } from '../property-flag.js';
import { reportOption } from '../report-flag.js';
import { segmentFlags } from '../segment-flags.js';
import { tagFlags } from '../tags-flag.js';

const EXAMPLES = `
Examples:
  isogloss align english/ french/ --langs en,fr
  isogloss align english/ french/ --langs en,fr --segments -o memory.tmx
  isogloss align mixed/ --langs en,de,fr --segments -o memory.tmx
  isogloss align crawl.warc.gz --langs en,fr --group-by host --segments -o corpus.tmx
  isogloss align en.jsonl fr.jsonl -m model.safetensors --all-paired`;

export function addAlign(program: Command): void {
  const command = program
    .command('align')
    .description('pair up two collections one to one, with a model or from nothing')
    .argument('<sources>', 'documents in the source language, or in all the languages: a file or a folder')
    .argument('[targets...]', 'documents in each target language, or in all of them')
    .addOption(modelOption().conflicts(['langs', 'method', 'config', 'dictionary', 'saveModel']))
    .addOption(severalLanguagesOption())
    .addOption(languageCheckOption())
    .option('--segments', 'list the pairs of sentences in the documents that match')
    .option('--all-paired', 'every document of the smaller side has a mate')
    .option(
      '--threshold <p>',
      'the least probability of a pair of documents (default: 0.5, or 0 with --all-paired)',
      parseProbability,
    )
    .option(
      '--pairs <file>',
      'reviewed pairs of ids: accepted ones are kept and learnt from, rejected ones never proposed',
    )
    .addOption(reportOption().conflicts('work'))
    .option('--duplicates <file>', 'list the documents that nearly repeat another')
    .option('--save-model <file>', 'with --langs: save the model that the job taught itself')
    .addOption(
      new Option('--expect <kind>', 'the kind of the pairs (default: what their sentences show)').choices([
        'translations',
        'comparable',
      ]),
    )
    .option(
      '--matcher <name>',
      'what solves the assignment: flow, hungarian or lp (default: flow)',
      parseChoice,
    )
    .option('--exact', 'score every pair in full, however large the job')
    .optionsGroup('Crawls:')
    .addOption(
      new Option('--group-by <what>', 'align within each site or file, with one model for all').choices([
        'host',
        'file',
      ]),
    )
    .option(
      '--work <folder>',
      'keep finished groups here, and resume from them (default: beside --output, until it is written)',
    );
  withFlags(
    command,
    segmentFlags,
    outputFlags,
    propertyFlags,
    tagFlags,
    methodFlags,
    inputFlags,
    vectorFlags,
    runtimeFlags,
    clusterFlags,
  )
    .addHelpText('after', EXAMPLES)
    .action(async (first: string, others: string[], flags: AlignFlags & ClusterFlags) => {
      checkUsage([first, ...others], flags);
      await invoke(flags, (invocation) =>
        withCluster(invocation, flags, (executor) => run(invocation, [first, ...others], flags, executor)),
      );
    });
}

async function run(
  invocation: Invocation,
  paths: readonly string[],
  flags: AlignFlags,
  executor?: Executor,
): Promise<void> {
  const model = flags.model === undefined ? undefined : await invocation.openModel(flags.model);
  const stated = model?.languages ?? flags.langs;
  const requestFor = (source: string, target: string): Promise<Request> =>
    requestOf(invocation, flags, { source, target }, { model, executor });
  if (flags.groupBy !== undefined && stated !== undefined) {
    const request = await requestFor(stated.source, stated.target);
    return alignGrouped(invocation, request, paths, flags.groupBy);
  }
  const collections = await readCollections(invocation, paths, stated && listOf(stated), flags);
  const [source, target, ...more] = collections.languages;
  if (more.length > 0) return alignMultilingual(invocation, collections, (each) => requestFor(source, each));
  const [sources, targets] = collections.documents;
  return alignWhole(invocation, await requestFor(source, target), { source: sources, target: targets });
}
