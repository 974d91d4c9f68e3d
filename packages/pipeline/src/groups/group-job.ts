import {
  bothSides,
  type Dictionary,
  type Document,
  type Executor,
  type Job,
  type JobHost,
  type Sides,
} from '@isogloss/core';
import { decodeStored } from '@isogloss/formats/stored';
import { type AlignJob, alignJob, type Outcome } from '../align/align.js';
import { type Duplicate, splitAtThreshold } from '../align/alignment.js';
import type { AlignSettings } from '../align/options.js';
import { resolveReview } from '../align/review.js';
import { Keeper, type Sharing } from '../jobs/shared-input.js';
import type { Scorer } from '../model/scorer.js';
import { MODEL_FORMAT, restoreScorer } from '../model/storage.js';
import { standardRegistry } from '../runtime/standard-registry.js';
import { alignSegments, type Segment, type SegmentSettings } from '../tasks/sentences/align-segments.js';
import type { Decision } from './groups.js';

/** What all the groups of a crawl have in common. */
export type SharedParts = { readonly model: Uint8Array; readonly lexicon?: Dictionary };

export type GroupSettings = AlignSettings & {
  readonly seed: number;
  readonly segments?: SegmentSettings;
};

export type GroupInput = Sharing<SharedParts> & {
  readonly settings: GroupSettings;
  readonly documents: Sides<readonly Document[]>;
  readonly reviewed: readonly Decision[];
};

export type GroupResult = {
  /** By each document's place in the input. */
  readonly matches: readonly (Sides<number> & { readonly score: number })[];
  readonly segments: readonly Segment[];
  readonly duplicates: readonly Duplicate[];
  readonly notes: readonly string[];
};

interface Loaded {
  readonly scorer: Scorer;
  readonly lexicon?: Dictionary;
}

const kept = new Keeper<SharedParts, Loaded>();

/** Aligns one group of a crawl. The answer is null if this worker needs the shared parts first. */
export const alignGroupJob: Job<GroupInput, GroupResult | null> = {
  module: import.meta.url,
  name: 'alignGroupJob',
  async run(input, host) {
    const parts = await kept.get(input, (shared) => load(shared, input.settings.seed, host));
    return parts === undefined ? null : alignGroup(input, parts);
  },
};

/** Lets go of a crawl's model on this thread. */
export function unload(key: string): void {
  kept.forget(key);
}

async function load({ model, lexicon }: SharedParts, seed: number, host: JobHost): Promise<Loaded> {
  const { state } = await decodeStored(model, MODEL_FORMAT);
  const context = { ...host.context, seed, progress: () => {} };
  return { scorer: restoreScorer(state, standardRegistry.with(host.plugins), context), lexicon };
}

async function alignGroup(input: GroupInput, { scorer, lexicon }: Loaded): Promise<GroupResult> {
  const notes: string[] = [];
  const learner = scorer.withContext({ ...scorer.setting.context, note: (note) => notes.push(note) });
  const { result } = await alignMembers(input, learner, lexicon);
  return { ...result, notes };
}

/** The pairs of documents and of sentences in one group. */
export async function alignMembers(
  { documents, reviewed, settings }: Pick<GroupInput, 'documents' | 'reviewed' | 'settings'>,
  learner: AlignJob['learner'],
  dictionary: Dictionary | undefined,
  executor?: Executor,
): Promise<Pick<Outcome, 'scorer'> & { result: Omit<GroupResult, 'notes'> }> {
  const review = resolveReview(reviewed, documents);
  const { found, duplicates, scorer } = await alignJob({
    documents,
    review,
    learner,
    settings,
    executor,
    withoutHosts: true,
  });
  const { matches } = splitAtThreshold(documents, found, settings.threshold);
  const places = bothSides((side) => new Map(documents[side].map(({ id }, place) => [id, place])));
  const result = {
    matches: matches.map((match) => ({
      ...bothSides((side) => places[side].get(match[side].id) as number),
      score: match.score,
    })),
    segments:
      settings.segments === undefined
        ? []
        : await alignSegments(matches, { ...learner.setting, ...settings.segments, dictionary }),
    duplicates,
  };
  return { result, scorer };
}
