import type { Choice, Dictionary, Executor, Link, Sides } from '@isogloss/core';
import { readLinks, writeTable } from '@isogloss/formats';
import { type Duplicate, duplicateTable, type Model, type SiteOptions, saveModel } from '@isogloss/pipeline';
import type { Invocation } from '../invocation.js';
import { methodOf } from '../method-flags.js';
import type { AlignFlags } from './flags.js';

/** What an alignment is asked for, whether of one collection or group by group. */
export interface Request {
  readonly flags: AlignFlags;
  readonly languages: Sides<string>;
  readonly dictionary?: Dictionary;
  readonly tokenizer?: Choice;
  readonly reviewed: readonly Link[];
  readonly options: SiteOptions;
}

export async function requestOf(
  invocation: Invocation,
  flags: AlignFlags,
  languages: Sides<string>,
  { model, executor }: { readonly model?: Model; readonly executor?: Executor },
): Promise<Request> {
  const { run, encoder, reading } = invocation;
  const reviewed: Link[] = [];
  if (flags.pairs !== undefined)
    for await (const link of readLinks(flags.pairs, { ...reading, format: undefined, columns: undefined }))
      reviewed.push(link);
  const dictionary = await invocation.dictionary(flags, languages);
  const method = model?.method ?? (await methodOf(flags, invocation.note));
  const choice = model === undefined ? { ...run, languages, dictionary, method, encoder } : { model };
  const { allPaired, threshold, exact, expect, matcher } = flags;
  return {
    flags,
    languages,
    dictionary,
    tokenizer: method.tokenizer,
    reviewed,
    options: { ...choice, allPaired, threshold, exact, expect, matcher, reviewed, executor },
  };
}

/** The files that are written beside the result. */
export async function saveByProducts(
  { run, note }: Invocation,
  flags: AlignFlags,
  duplicates: Iterable<Duplicate>,
  model: () => Promise<Model | undefined>,
): Promise<void> {
  if (flags.duplicates !== undefined)
    await writeTable(duplicateTable(duplicates), { output: flags.duplicates, registry: run.registry });
  if (flags.saveModel === undefined) return;
  const learnt = await model();
  if (learnt === undefined) note(`No model was learnt, so ${flags.saveModel} was not written.`);
  else await saveModel(learnt, flags.saveModel);
}
