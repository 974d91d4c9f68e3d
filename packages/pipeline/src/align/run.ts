import type { Link, Sides } from '@isogloss/core';
import { collectDocuments, type DocumentInput, type Many } from '../inputs/documents.js';
import { abortable } from '../inputs/run-options.js';
import { type AlignJob, type Outcome, withContext } from './align.js';
import { type Result, splitAtThreshold } from './alignment.js';
import { alignWithinGroups } from './groups.js';
import { noteOutcome } from './notes.js';
import { type AlignOptions, parseAlignOptions } from './options.js';
import { noteIgnored, resolveReview } from './review.js';
import { alignSparingly } from './sparing.js';

/** From what a caller gives to what a caller gets: checks the input, aligns it, and tells what came of it. */
export async function alignBy(
  learner: AlignJob['learner'],
  inputs: Sides<Many<DocumentInput>>,
  options: AlignOptions & { readonly grouped?: boolean },
): Promise<Result & Pick<Outcome, 'scorer'>> {
  const { settings, reviewed, executor } = parseAlignOptions(options);
  return abortable(learner.setting.context, options.signal, async (context) => {
    const documents = {
      source: await collectDocuments(inputs.source),
      target: await collectDocuments(inputs.target),
    };
    const links: Link[] = [];
    for await (const link of reviewed) links.push(link);
    const job = {
      documents,
      review: resolveReview(links, documents),
      learner: withContext(learner, context),
      settings,
      executor,
    };
    noteIgnored(job.review, context.note);
    const { found, ...outcome } = await (options.grouped ? alignWithinGroups(job) : alignSparingly(job));
    const result = { ...splitAtThreshold(documents, found, settings.threshold), ...outcome };
    noteOutcome(result, settings, learner.setting);
    return result;
  });
}
