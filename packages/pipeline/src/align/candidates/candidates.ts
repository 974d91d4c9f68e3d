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
import { bothSides, type Document, type Sides } from '@isogloss/core';
import { contentKey } from '../../inputs/documents.js';
import type { Scorer } from '../../model/scorer.js';
import { candidatesFor, embedAll, holder, inShards } from '../../model/shards.js';
import { type Background, backgroundOf, crowdsAgainst } from './background.js';

export const TOO_LARGE_REMEDY =
  'Align each site or file by itself with --group-by, or train with --method compact.';

export interface Found extends Candidates {
  readonly blanks: Sides<readonly boolean[]>;
}

export type EmbeddedTargets = { readonly shard: Shard; readonly crowds: readonly Readonly<Crowd>[] };

/** What a shard of targets leaves behind once it has been searched. */
export type TargetPart = { readonly crowds: readonly Readonly<Crowd>[]; readonly penalties: Float32Array };

/** What is found for some of the sources. The lists' scores are still less the targets' penalties. */
export type SourcePart = {
  readonly crowds: readonly Readonly<Crowd>[];
  readonly blanks: readonly boolean[];
  readonly lists: readonly (readonly Readonly<Neighbour>[])[];
};

/** Holding the targets spares most full scores, and is done unless they have this many times the sources' text. */
const MOST_TEXT_RATIO = 1.5;

/**
 * Each source's best targets, and how crowded each document is. One side is held and the other passes by, with
 * the same result. Both must be in content order, which makes their first documents a fair sample.
 */
export function findCandidates(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  exact: boolean,
): Promise<Found> {
  const sizes = bothSides((side) => documents[side].reduce((sum, { text }) => sum + 1 + text.length, 0));
  const holdsTargets = sizes.target <= MOST_TEXT_RATIO * sizes.source;
  return (holdsTargets ? passSources : passTargets)(scorer, documents, shortlistLength(documents, exact));
}

async function passSources(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  candidates: number | undefined,
): Promise<Found> {
  const withSketch = candidates !== undefined;
  const sources: SourcePart[] = [];
  let held: { backgrounds: Sides<Background>; targets: EmbeddedTargets[] } | undefined;
  let done = 0;
  for await (const part of inShards(documents.source)) {
    const embedded = scorer.embed(part, 'source', withSketch);
    held ??= await holdTargets(scorer, documents, embedded);
    const shards = held.targets.map(({ shard }) => shard);
    sources.push(searchHeld(scorer, embedded, shards, held.backgrounds.target, candidates));
    done += part.length;
    scorer.setting.context.progress('Comparing', done, documents.source.length);
  }
  const { targets, backgrounds } = held as NonNullable<typeof held>;
  return joinParts(sources, targets.map(leftBy), backgrounds);
}

async function holdTargets(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  firstSources: Embedded,
): Promise<{ backgrounds: Sides<Background>; targets: EmbeddedTargets[] }> {
  const source = backgroundOf(scorer, 'source', documents.source, firstSources);
  const hold = holder(scorer, documents.target.length, { side: 'target', remedy: TOO_LARGE_REMEDY });
  const targets: EmbeddedTargets[] = [];
  for await (const part of inShards(documents.target)) {
    const embedded = embedTargets(scorer, part, source, firstSources.sketch !== undefined);
    hold(embedded.shard);
    targets.push(embedded);
  }
  const target = backgroundOf(scorer, 'target', documents.target, targets[0].shard);
  return { backgrounds: { source, target }, targets };
}

async function passTargets(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  candidates: number | undefined,
): Promise<Found> {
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
    const embedded = embedTargets(scorer, part, source, withSketch);
    target ??= backgroundOf(scorer, 'target', documents.target, embedded.shard);
    search.add([embedded.shard]);
    targets.push(leftBy(embedded));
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
): EmbeddedTargets {
  const { hubness } = scorer.data;
  const embedded = scorer.embed(documents, 'target', withSketch);
  const crowds = crowdsAgainst(scorer, sourceBackground, embedded.vectors);
  const taken = Float32Array.from(crowds, (crowd) => hubness.strength * crowding(crowd, hubness));
  const penalties = scorer.withoutBlanks(taken, embedded.vectors);
  return { shard: { ...embedded, penalties, keys: Float64Array.from(documents, contentKey) }, crowds };
}

export function leftBy({ shard, crowds }: EmbeddedTargets): TargetPart {
  return { crowds, penalties: shard.penalties };
}

/** Searches all the targets for one shard of the sources. */
export function searchHeld(
  scorer: Scorer,
  sources: Embedded,
  targets: readonly Shard[],
  targetBackground: Background,
  candidates: number | undefined,
): SourcePart {
  const search = openSearch(scorer, [sources], candidates);
  search.add(targets);
  return concludeSearch(scorer, search, [sources], targetBackground);
}

function openSearch(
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

function concludeSearch(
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
