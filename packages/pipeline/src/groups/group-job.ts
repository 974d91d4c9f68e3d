import { AsyncLocalStorage } from 'node:async_hooks';
import {
  bothSides,
  type Dictionary,
  type Document,
  type Job,
  type JobHost,
  type Sides,
} from '@isogloss/core';
import { withoutWebHost } from '../align/tidy/hosts.js';
import { alignPages, type Duplicate } from '../api/align-site.js';
import { type Model, modelFromBytes, scorerOf } from '../api/model.js';
import { Keeper, type Sharing } from '../jobs/shared-input.js';
import { standardRegistry } from '../runtime/standard-registry.js';
import { alignSegments, type Segment, type SegmentSettings } from '../tasks/sentences/align-segments.js';
import type { Decision } from './groups.js';

/** What all the groups of a crawl have in common. */
export type SharedParts = { readonly model: Uint8Array; readonly lexicon?: Dictionary };

export type GroupSettings = {
  readonly allPaired: boolean;
  readonly threshold: number;
  readonly exact: boolean;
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
  readonly model: Model;
  readonly lexicon?: Dictionary;
}

const kept = new Keeper<SharedParts, Loaded>();
/** A model outlives the job that loaded it, and its notes belong to the job that is using it. */
const notesOfJob = new AsyncLocalStorage<string[]>();

/** Aligns one group of a crawl. The answer is null if this worker needs the shared parts first. */
export const alignGroupJob: Job<GroupInput, GroupResult | null> = {
  module: import.meta.url,
  name: 'alignGroupJob',
  async run(input, host) {
    const parts = await kept.get(input, (shared) => load(shared, input.settings.seed, host));
    const notes: string[] = [];
    return parts === undefined
      ? null
      : { ...(await notesOfJob.run(notes, () => alignGroup(input, parts))), notes };
  },
};

/** Lets go of a crawl's model on this thread. */
export function unload(key: string): void {
  kept.forget(key);
}

async function load({ model, lexicon }: SharedParts, seed: number, host: JobHost): Promise<Loaded> {
  const note = (message: string): void => void notesOfJob.getStore()?.push(message);
  const context = { ...host.context, seed, note, progress: () => {} };
  return {
    model: await modelFromBytes(model, { registry: standardRegistry.with(host.plugins), context }),
    lexicon,
  };
}

async function alignGroup(
  { documents, reviewed, settings }: GroupInput,
  { model, lexicon }: Loaded,
): Promise<Omit<GroupResult, 'notes'>> {
  const { allPaired, exact, threshold } = settings;
  const [sources, targets] = [documents.source.map(withinSite), documents.target.map(withinSite)];
  // A site with no pair is nothing to remark on, so the threshold is applied here.
  const found = await alignPages(sources, targets, { model, allPaired, exact, reviewed, threshold: 0 });
  const matches = found.matches.filter(({ score }) => score >= threshold);
  const places = bothSides((side) => new Map(documents[side].map(({ id }, place) => [id, place])));
  const { setting } = scorerOf(model);
  return {
    matches: matches.map((match) => ({
      ...bothSides((side) => places[side].get(match[side].id) as number),
      score: match.score,
    })),
    segments:
      settings.segments === undefined
        ? []
        : await alignSegments(matches, { ...setting, ...settings.segments, dictionary: lexicon }),
    duplicates: found.duplicates,
  };
}

/** A host says nothing within its own group, and between groups it would earn addresses a weight that they lack. */
export function withinSite(document: Document): Document {
  return document.url === undefined ? document : { ...document, url: withoutWebHost(document.url) };
}
