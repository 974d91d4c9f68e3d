import { IsoglossError, SIDES, type Sides } from '@isogloss/core';
import { checkWritable, readLinks } from '@isogloss/formats';
import { type Alignment, alignUnpaired, loadModel, saveModel } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, type Invocation, invoke, rounded } from '../invocation.js';
import { type MethodFlags, methodFlags, methodOf } from '../method-flags.js';
import {
  inputFlags,
  languagesOption,
  modelOption,
  outputFlags,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { parseProbability } from '../parse-values.js';

interface Flags extends CommonFlags, MethodFlags, VectorFlags {
  readonly model?: string;
  readonly langs?: Sides<string>;
  readonly allPaired?: boolean;
  readonly threshold?: number;
  readonly pairs?: string;
  readonly saveModel?: string;
  readonly exact?: boolean;
}

export function addAlign(program: Command): void {
  const command = program
    .command('align')
    .description('pair up two collections one to one, with a model or from nothing')
    .argument('<sources>', 'documents in the source language: a file or a folder')
    .argument('<targets>', 'documents in the target language')
    .addOption(modelOption().conflicts(['langs', 'method', 'config', 'dictionary', 'saveModel']))
    .addOption(languagesOption())
    .option('--all-paired', 'every document of the smaller side has a mate')
    .option(
      '--threshold <p>',
      'the least probability to list (default: 0.5, or 0 with --all-paired)',
      parseProbability,
    )
    .option(
      '--pairs <file>',
      'reviewed pairs of ids: accepted ones are kept and learnt from, rejected ones never proposed',
    )
    .option('--save-model <file>', 'with --langs: save the model that the job taught itself')
    .option('--exact', 'score every pair in full, however large the job');
  withFlags(command, outputFlags, methodFlags, inputFlags, vectorFlags, runtimeFlags)
    .addHelpText(
      'after',
      '\nExamples:\n  isogloss align english/ french/ --langs en,fr\n  isogloss align en.jsonl fr.jsonl -m model.safetensors --all-paired',
    )
    .action((source: string, target: string, flags: Flags) =>
      invoke(flags, (invocation) => align(invocation, { source, target }, flags)),
    );
}

async function align(invocation: Invocation, paths: Sides<string>, flags: Flags): Promise<void> {
  const { run, reading } = invocation;
  if (flags.saveModel !== undefined) await checkWritable(flags.saveModel);
  const model = flags.model === undefined ? undefined : await loadModel(flags.model, run);
  const languages = model?.languages ?? flags.langs;
  if (languages === undefined) {
    throw new IsoglossError('usage', 'Aligning needs a model, or the two languages.', {
      remedy: 'Give --model, or --langs such as en,fr.',
    });
  }
  const positions = new Map<string, number>();
  const [sources, targets] = SIDES.map(async function* (side) {
    let position = 0;
    for await (const document of invocation.documents(
      paths[side],
      languages[side],
      flags[`${side}Vectors`],
    )) {
      positions.set(`${side} ${document.id}`, position++);
      yield document;
    }
  });
  const reviewed =
    flags.pairs === undefined
      ? []
      : readLinks(flags.pairs, { ...reading, format: undefined, columns: undefined });
  const options = { allPaired: flags.allPaired, threshold: flags.threshold, exact: flags.exact, reviewed };
  let alignment: Alignment;
  if (model === undefined) {
    const plan = {
      languages,
      method: await methodOf(flags),
      dictionary: await invocation.dictionary(flags, languages),
    };
    const taught = await alignUnpaired(sources, targets, { ...run, ...plan, ...options });
    const learnt = flags.saveModel === undefined ? undefined : await taught.model();
    if (learnt !== undefined) await saveModel(learnt, flags.saveModel as string);
    alignment = taught;
  } else alignment = await model.align(sources, targets, options);
  await invocation.write({
    columns: ['source_id', 'target_id', 'score'],
    languages,
    rows: alignment.matches.map(({ source, target, score }) => ({
      source_id: source.id,
      target_id: target.id,
      score: rounded(score),
      source: source.text,
      target: target.text,
      source_url: source.url,
      target_url: target.url,
      source_index: positions.get(`source ${source.id}`),
      target_index: positions.get(`target ${target.id}`),
    })),
  });
}
