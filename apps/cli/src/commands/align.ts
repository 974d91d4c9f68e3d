import { type Command, Option } from 'commander';
import { type AlignFlags, checkUsage } from '../align/flags.js';
import { alignGrouped } from '../align/grouped.js';
import { requestOf } from '../align/request.js';
import { alignWhole } from '../align/whole.js';
import { type ClusterFlags, clusterFlags, withCluster } from '../cluster-flags.js';
import { invoke } from '../invocation.js';
import { methodFlags } from '../method-flags.js';
import {
  inputFlags,
  languagesOption,
  modelOption,
  outputFlags,
  runtimeFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { parseProbability } from '../parse-values.js';
import { propertyFlags } from '../property-flag.js';
import { reportOption } from '../report-flag.js';
import { segmentFlags } from '../segment-flags.js';

const EXAMPLES = `
Examples:
  isogloss align english/ french/ --langs en,fr
  isogloss align english/ french/ --langs en,fr --segments -o memory.tmx
  isogloss align crawl/ crawl/ --langs en,fr --group-by host -o pairs.tsv
  isogloss align en.jsonl fr.jsonl -m model.safetensors --all-paired`;

export function addAlign(program: Command): void {
  const command = program
    .command('align')
    .description('pair up two collections one to one, with a model or from nothing')
    .argument('<sources>', 'documents in the source language: a file or a folder')
    .argument('<targets>', 'documents in the target language')
    .addOption(modelOption().conflicts(['langs', 'method', 'config', 'dictionary', 'saveModel']))
    .addOption(languagesOption())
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
    .addOption(reportOption().conflicts('groupBy'))
    .option('--duplicates <file>', 'list the documents that nearly repeat another')
    .option('--save-model <file>', 'with --langs: save the model that the job taught itself')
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
    methodFlags,
    inputFlags,
    vectorFlags,
    runtimeFlags,
    clusterFlags,
  )
    .addHelpText('after', EXAMPLES)
    .action(async (source: string, target: string, flags: AlignFlags & ClusterFlags) => {
      checkUsage({ source, target }, flags);
      await invoke(flags, async (invocation) => {
        const asked = await requestOf(invocation, { source, target }, flags);
        await withCluster(invocation, flags, (executor) => {
          const request = { ...asked, options: { ...asked.options, executor } };
          return flags.groupBy === undefined
            ? alignWhole(invocation, request)
            : alignGrouped(invocation, request, flags.groupBy);
        });
      });
    });
}
