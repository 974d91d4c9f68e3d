import {
  CANDIDATES_PER_SOURCE,
  type Candidates,
  type Crowd,
  crowding,
  type Embedded,
  type Neighbour,
  Search,
  type Shard,
} from '@isogloss/alignment';
import type { Document, Sides } from '@isogloss/core';
import { contentKey } from '../inputs.js';
import { type Background, backgroundOf, crowdsAgainst } from './background.js';
import type { Scorer } from './scorer.js';
import { candidatesFor, embedAll, inShards } from './shards.js';

export const TOO_LARGE_REMEDY =
  'Align each site or file by itself with --group-by, or train with --method compact.';

export interface Found extends Candidates {
  readonly blanks: Sides<readonly boolean[]>;
}

/** What a shard of targets leaves behind once it has been searched. */
export type TargetPart = { readonly crowds: readonly Readonly<Crowd>[]; readonly penalties: Float32Array };

/** What is found for some of the sources. The lists' scores are still less the targets' penalties. */
export type SourcePart = {
  readonly crowds: readonly Readonly<Crowd>[];
  readonly blanks: readonly boolean[];
  readonly lists: readonly (readonly Readonly<Neighbour>[])[];
};

/**
 * Each source's best targets, and how crowded each document is. The sources are held and the targets pass by.
 * Both sides must be in content order, which makes their first documents a fair sample.
 */
export async function findCandidates(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  exact: boolean,
): Promise<Found> {
  const candidates = shortlistLength(documents, exact);
  const withSketch = candidates !== undefined;
  const sources = await embedAll(scorer, documents.source, {
    side: 'source',
    withSketch,
    remedy: TOO_LARGE_REMEDY,
  });
  const search = openSearch(scorer, sources, candidates);
  const source = backgroundOf(scorer, 'source', documents.source, sources[0]);
  let target: Background | undefined;
  const targets: TargetPart[] = [];
  let done = 0;
  for await (const part of inShards(documents.target)) {
    const { shard, crowds } = embedTargets(scorer, part, source, withSketch);
    target ??= backgroundOf(scorer, 'target', documents.target, shard);
    search.add(shard);
    targets.push({ crowds, penalties: shard.penalties });
    done += part.length;
    scorer.setting.context.progress('Comparing', done, documents.target.length);
  }
  const backgrounds = { source, target: target as Background };
  return joinParts([concludeSearch(scorer, search, sources, backgrounds.target)], targets, backgrounds);
}

/** Undefined where every pair is scored in full. */
export function shortlistLength(documents: Sides<readonly Document[]>, exact: boolean): number | undefined {
  return exact ? undefined : candidatesFor(documents.target.length, CANDIDATES_PER_SOURCE);
}

export function embedTargets(
  scorer: Scorer,
  documents: readonly Document[],
  sourceBackground: Background,
  withSketch: boolean,
): { shard: Shard; crowds: Readonly<Crowd>[] } {
  const { hubness } = scorer.data;
  const embedded = scorer.embed(documents, 'target', withSketch);
  const crowds = crowdsAgainst(scorer, sourceBackground, embedded.vectors);
  const taken = Float32Array.from(crowds, (crowd) => hubness.strength * crowding(crowd, hubness));
  const penalties = scorer.withoutBlanks(taken, embedded.vectors);
  return { shard: { ...embedded, penalties, keys: Float64Array.from(documents, contentKey) }, crowds };
}

export function openSearch(
  { channels, setting }: Scorer,
  sources: readonly Embedded[],
  candidates: number | undefined,
): Search {
  return new Search(
    channels,
    sources,
    { querySide: 'source', top: CANDIDATES_PER_SOURCE, candidates },
    setting.context,
  );
}

export function concludeSearch(
  scorer: Scorer,
  search: Search,
  sources: readonly Embedded[],
  targetBackground: Background,
): SourcePart {
  return {
    crowds: sources.flatMap(({ vectors }) => crowdsAgainst(scorer, targetBackground, vectors)),
    blanks: sources.flatMap(({ vectors }) => scorer.blanks(vectors)),
    lists: search.results(),
  };
}

export function joinParts(
  sources: readonly SourcePart[],
  targets: readonly TargetPart[],
  backgrounds: Sides<Background>,
): Found {
  const penalties = targets.flatMap((part) => [...part.penalties]);
  return {
    source: { crowds: sources.flatMap(({ crowds }) => crowds), inBackground: backgrounds.source.size },
    target: { crowds: targets.flatMap(({ crowds }) => crowds), inBackground: backgrounds.target.size },
    lists: sources.flatMap(({ lists, blanks }) =>
      lists.map((list, i) =>
        blanks[i]
          ? []
          : list.map(({ document, score }) => ({ document, score: score + penalties[document] })),
      ),
    ),
    blanks: {
      source: sources.flatMap(({ blanks }) => blanks),
      target: penalties.map((penalty) => penalty === Infinity),
    },
  };
}
