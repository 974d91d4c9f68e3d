import { bothSides, type Dictionary, type Document, SIDES, type Sides } from '@isogloss/core';
import { encodeStored } from '@isogloss/formats/stored';
import { type AlignJob, alignJob } from '../align/align.js';
import type { Match } from '../align/alignment.js';
import { sampleGroups } from '../align/groups.js';
import type { AlignSettings } from '../align/options.js';
import { resolveReview } from '../align/review.js';
import { contentHash } from '../jobs/content-hash.js';
import type { DiskStore } from '../jobs/disk-store.js';
import { buildId } from '../jobs/version.js';
import type { Setting } from '../model/embedder.js';
import { Scorer } from '../model/scorer.js';
import { MODEL_FORMAT, stateOf } from '../model/storage.js';
import { alignSegments, LEXICON_SETTINGS } from '../tasks/sentences/align-segments.js';
import { learnLexicon } from '../tasks/translation/lexicon.js';
import type { SharedParts } from './group-job.js';
import type { Decision, Group } from './groups.js';

const MOST_DOCUMENT_PAIRS = 1000;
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
  learner: AlignJob['learner'],
  settings: AlignSettings,
  withLexicon: boolean,
  store: DiskStore | undefined,
): Promise<SharedParts | undefined> {
  const given = learner instanceof Scorer ? await bytesOf(learner) : undefined;
  if (given !== undefined && !withLexicon) return { model: given };
  const { reviewed, ...documents } = sampleOf(groups);
  const { context, registry, languages } = learner.setting;
  const { method, dictionary } =
    learner instanceof Scorer ? { ...learner.data, dictionary: undefined } : learner;
  const code = registry.plugins.flatMap(({ codeHash }) => codeHash ?? []);
  const origin = given ?? [method, languages, dictionary ?? null];
  const steering = { ...settings, threshold: 0, seed: context.seed, withLexicon };
  const key = `shared-${contentHash([buildId(), code, steering, origin, documents, reviewed])}`;
  const stored = store?.get(key);
  if (stored !== undefined) return stored as SharedParts;

  const review = resolveReview(reviewed, documents);
  const outcome = await alignJob({ documents, review, learner, settings, withoutHosts: true });
  const scorer = outcome.scorer();
  if (scorer === undefined) return undefined;
  const parts = {
    model: given ?? (await bytesOf(scorer)),
    lexicon: withLexicon ? await lexiconFrom(outcome.found, scorer.setting, dictionary) : undefined,
  };
  store?.set(key, parts);
  return parts;
}

export function bytesOf(scorer: Scorer): Promise<Uint8Array> {
  return encodeStored({ ...MODEL_FORMAT, state: stateOf(scorer) });
}

/** Ids need be unique only within a group, so here they name it too. */
function sampleOf(groups: Iterable<Group>): Sample {
  const sample: Sample = { source: [], target: [], reviewed: [] };
  for (const group of sampleGroups(groups)) {
    const idOf = (id: string): string => JSON.stringify([group.name, id]);
    for (const side of SIDES)
      for (const document of group[side])
        sample[side].push({ ...document, id: idOf(document.id), group: group.name });
    for (const link of group.reviewed)
      sample.reviewed.push({ ...link, ...bothSides((side) => idOf(link[side])) });
  }
  return sample;
}

async function lexiconFrom(
  matches: readonly Match[],
  setting: Setting,
  dictionary: Dictionary | undefined,
): Promise<Dictionary | undefined> {
  const options = { ...setting, context: { ...setting.context, note: () => {} } };
  const sure = matches.filter(({ score }) => score >= SURE).slice(0, MOST_DOCUMENT_PAIRS);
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
