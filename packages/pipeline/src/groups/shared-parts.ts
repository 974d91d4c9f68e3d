import { bothSides, type Dictionary, type Document, SIDES, type Sides } from '@isogloss/core';
import type { Match } from '../align/alignment.js';
import { alignPages, type SiteOptions } from '../api/align-site.js';
import { type Model, scorerOf } from '../api/model.js';
import { contentHash } from '../jobs/content-hash.js';
import type { DiskStore } from '../jobs/disk-store.js';
import { VERSION } from '../jobs/version.js';
import { settingOf } from '../model/training/train.js';
import { alignSegments, LEXICON_SETTINGS } from '../tasks/sentences/align-segments.js';
import { learnLexicon } from '../tasks/translation/lexicon.js';
import { type SharedParts, withinSite } from './group-job.js';
import type { Decision, Group } from './groups.js';

/** Whole groups join the sample until one side has this many documents, so that no page loses its mate. */
const SAMPLE_DOCUMENTS = 1000;
const SURE = 0.9;
/** With fewer, the groups do as well with their own lexicons. */
const LEAST_SENTENCE_PAIRS = 500;
const MOST_SENTENCE_PAIRS = 50_000;

type Sample = Sides<Document[]> & { readonly reviewed: Decision[] };

/**
 * The model for all groups and, for sentences, a lexicon, since one small site teaches little. What is not given
 * is learnt from the first groups, and stored for a later run. Undefined where nothing links the two sides.
 */
export async function sharedPartsFor(
  groups: Iterable<Group>,
  choice: SiteOptions,
  withLexicon: boolean,
  store: DiskStore | undefined,
): Promise<SharedParts | undefined> {
  const given = await choice.model?.toBytes();
  if (given !== undefined && !withLexicon) return { model: given };
  const sample = sampleOf(groups);
  const { context, registry } =
    choice.model === undefined ? settingOf(choice).setting : scorerOf(choice.model).setting;
  const dictionary = choice.model === undefined ? choice.dictionary : undefined;
  const origin =
    choice.model === undefined
      ? [settingOf(choice).method, choice.languages, dictionary ?? null]
      : (given ?? null);
  const code = registry.plugins.flatMap(({ codeHash }) => codeHash ?? []);
  const { allPaired = false, exact = false } = choice;
  const settings = { seed: context.seed, allPaired, exact, withLexicon };
  const key = `shared-${contentHash([VERSION, code, settings, origin, sample])}`;
  const stored = store?.get(key);
  if (stored !== undefined) return stored as SharedParts;

  const found = await alignPages(sample.source, sample.target, {
    ...choice,
    reviewed: sample.reviewed,
    threshold: 0,
    executor: undefined,
  });
  const model = await found.model();
  if (model === undefined) return undefined;
  const parts = {
    model: given ?? (await model.toBytes()),
    lexicon: withLexicon ? await lexiconFrom(found.matches, model, dictionary) : undefined,
  };
  store?.set(key, parts);
  return parts;
}

function sampleOf(groups: Iterable<Group>): Sample {
  const sample: Sample = { source: [], target: [], reviewed: [] };
  for (const group of groups) {
    if (SIDES.some((side) => group[side].length === 0)) continue;
    const idOf = (id: string): string => JSON.stringify([group.name, id]);
    for (const side of SIDES)
      for (const document of group[side])
        sample[side].push({ ...withinSite(document), id: idOf(document.id), group: group.name });
    for (const link of group.reviewed)
      sample.reviewed.push({ ...link, ...bothSides((side) => idOf(link[side])) });
    if (SIDES.some((side) => sample[side].length >= SAMPLE_DOCUMENTS)) break;
  }
  return sample;
}

async function lexiconFrom(
  matches: readonly Match[],
  model: Model,
  dictionary: Dictionary | undefined,
): Promise<Dictionary | undefined> {
  const { setting } = scorerOf(model);
  const options = { ...setting, context: { ...setting.context, note: () => {} } };
  const sure = matches.filter(({ score }) => score >= SURE).slice(0, SAMPLE_DOCUMENTS);
  const segments = await alignSegments(sure, { ...options, dictionary, threshold: SURE, dropRepeats: true });
  if (segments.length < LEAST_SENTENCE_PAIRS) return dictionary;
  const learnt = await learnLexicon(segments.slice(0, MOST_SENTENCE_PAIRS), {
    ...options,
    ...LEXICON_SETTINGS,
  });
  return dictionary === undefined ? learnt : joined(dictionary, learnt);
}

/** A user's entry without a probability counts as certain, and one with a single direction has it both ways. */
function joined(given: Dictionary, learnt: Required<Dictionary>): Dictionary {
  const certain = given.source.map(() => 1);
  const { targetGivenSource: forward, sourceGivenTarget: backward } = given;
  return {
    ...bothSides((side) => [...given[side], ...learnt[side]]),
    targetGivenSource: Float32Array.from([...(forward ?? backward ?? certain), ...learnt.targetGivenSource]),
    sourceGivenTarget: Float32Array.from([...(backward ?? forward ?? certain), ...learnt.sourceGivenTarget]),
  };
}
