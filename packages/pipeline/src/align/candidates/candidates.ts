import {
  CANDIDATES_PER_SOURCE,
  type Crowd,
  type Embedded,
  type LazyCandidates,
  type Neighbour,
  Search,
  type Shard,
} from '@isogloss/alignment';
import { bothSides, type Document, type Sides } from '@isogloss/core';
import { contentKey } from '../../inputs/documents.js';
import type { Scorer } from '../../model/scorer.js';
import { candidatesFor, embedAll, holder, inShards } from '../../model/shards.js';

export const TOO_LARGE_REMEDY =
  'Align each site or file by itself with --group-by, or train with --method compact.';

export interface Found extends LazyCandidates {
  /** How many documents had no word that the model can use. */
  readonly blanks: Sides<number>;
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

/** One side is held and the other passes by, with the same result. */
export function searchHere(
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
  const hold = holder(scorer, documents.target.length, { side: 'target', remedy: TOO_LARGE_REMEDY });
  const targets: EmbeddedTargets[] = [];
  for await (const part of inShards(documents.target)) {
    const embedded = embedTargets(scorer, part, candidates);
    hold(embedded.shard);
    targets.push(embedded);
  }
  const shards = targets.map(({ shard }) => shard);
  const sources: SourcePart[] = [];
  let done = 0;
  for await (const part of inShards(documents.source)) {
    sources.push(searchHeld(scorer, part, shards, candidates));
    done += part.length;
    scorer.setting.context.progress('Comparing', done, documents.source.length);
  }
  return joinParts(sources, targets.map(leftBy));
}

async function passTargets(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  candidates: number | undefined,
): Promise<Found> {
  const sources = await embedAll(scorer, documents.source, {
    side: 'source',
    withSketch: candidates !== undefined,
    remedy: TOO_LARGE_REMEDY,
  });
  const search = openSearch(scorer, sources, candidates);
  const targets: TargetPart[] = [];
  let done = 0;
  for await (const part of inShards(documents.target)) {
    const embedded = embedTargets(scorer, part, candidates);
    search.add([embedded.shard]);
    targets.push(leftBy(embedded));
    done += part.length;
    scorer.setting.context.progress('Comparing', done, documents.target.length);
  }
  return joinParts([concludeSearch(scorer, search, sources)], targets);
}

/** Undefined where every pair is scored in full. */
export function shortlistLength(documents: Sides<readonly Document[]>, exact: boolean): number | undefined {
  return exact ? undefined : candidatesFor(documents.target.length, CANDIDATES_PER_SOURCE);
}

export function embedTargets(
  scorer: Scorer,
  documents: readonly Document[],
  candidates: number | undefined,
): EmbeddedTargets {
  const embedded = scorer.embed(documents, 'target', candidates !== undefined);
  const crowds = scorer.crowds(embedded.vectors, 'target');
  const penalties = scorer.withoutBlanks(
    scorer.penalties(embedded.vectors, 'target', crowds),
    embedded.vectors,
  );
  return { shard: { ...embedded, penalties, keys: Float64Array.from(documents, contentKey) }, crowds };
}

export function leftBy({ shard, crowds }: EmbeddedTargets): TargetPart {
  return { crowds, penalties: shard.penalties };
}

/** Searches all the targets for one shard of the sources. */
export function searchHeld(
  scorer: Scorer,
  documents: readonly Document[],
  targets: readonly Shard[],
  candidates: number | undefined,
): SourcePart {
  const sources = [scorer.embed(documents, 'source', candidates !== undefined)];
  const search = openSearch(scorer, sources, candidates);
  search.add(targets);
  return concludeSearch(scorer, search, sources);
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

function concludeSearch(scorer: Scorer, search: Search, sources: readonly Embedded[]): SourcePart {
  return {
    crowds: sources.flatMap(({ vectors }) => scorer.crowds(vectors, 'source')),
    blanks: sources.flatMap(({ vectors }) => scorer.blanks(vectors)),
    lists: search.results(),
  };
}

export function joinParts(sources: readonly SourcePart[], targets: readonly TargetPart[]): Found {
  const penalties = targets.flatMap((part) => [...part.penalties]);
  return {
    source: { crowds: sources.flatMap(({ crowds }) => crowds), inBackground: 0 },
    target: { crowds: targets.flatMap(({ crowds }) => crowds), inBackground: 0 },
    lists: sources.flatMap(({ lists, blanks }) =>
      lists.map((list, i) =>
        blanks[i]
          ? []
          : list.map(({ document, score }) => ({ document, score: score + penalties[document] })),
      ),
    ),
    blanks: {
      source: sources.flatMap(({ blanks }) => blanks).filter(Boolean).length,
      target: penalties.filter((penalty) => penalty === Infinity).length,
    },
  };
}
