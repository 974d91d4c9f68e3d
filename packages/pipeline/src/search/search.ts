import { type Neighbour, Search } from '@isogloss/alignment';
import { type Document, otherSide, parseOptions, type Side, z } from '@isogloss/core';
import { collectDocuments, type DocumentInput, eachDocument, type Many } from '../inputs/documents.js';
import type { Keys } from '../inputs/option-keys.js';
import { counted, noteBlanks, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { candidatesFor, coalesce, embedAll, FULL_SCORE_LIMIT, inShards } from '../model/shards.js';
import { VectorSupply } from '../model/vector-supply.js';
import { blanksIn, type CollectionIndex, isIndex, type Part, partsOf } from './collection-index.js';
import { Grounds } from './grounds.js';
import { TitleSearch } from './title-search.js';
import type { TitleEmbedder } from './titles.js';

const searchOptions = z.object({
  top: z.int().min(1).default(10),
  reverse: z.boolean().optional(),
  exact: z.boolean().default(false),
});

export interface SearchOptions {
  /** How many documents to list for each query. The default is 10. */
  readonly top?: number;
  /** Whether the queries are in the target language, and the collection in the source language. */
  readonly reverse?: boolean;
  /** Scores every pair in full, however large the collection. */
  readonly exact?: boolean;
}

export const SEARCH_KEYS: Keys<SearchOptions> = { top: true, reverse: true, exact: true };

export interface Hit {
  readonly id: string;
  readonly score: number;
  /** Set where no word or translation links the two, and only parts of words do: a typo, a cognate, or chance. */
  readonly spellingOnly?: true;
}

export interface SearchResult {
  /** The query's id. */
  readonly id: string;
  /** Best first. A document that nothing links to the query is no hit, so there may be fewer than `top`, or none. */
  readonly hits: readonly Hit[];
}

interface Collection {
  /** Its size, or any number above the limit for scoring in full. */
  readonly atLeast: number;
  /** Each step gives the parts that are at hand at once. */
  parts(withSketch: boolean, titleEmbedder?: TitleEmbedder): Many<readonly Part[]>;
}

export async function search(
  scorer: Scorer,
  queryInputs: Many<DocumentInput>,
  searched: Many<DocumentInput> | CollectionIndex,
  options: SearchOptions,
): Promise<SearchResult[]> {
  const {
    top,
    reverse = isIndex(searched) && searched.side === 'source',
    exact,
  } = parseOptions(searchOptions, options, 'search');
  const querySide = reverse ? 'target' : 'source';
  const side = otherSide(querySide);
  const supply = await VectorSupply.open(scorer.setting, scorer.choices);
  const queries = await supply.documents(await collectDocuments(queryInputs), querySide);
  // A collection that is given as documents gets this check itself.
  if (isIndex(searched)) noteWrongLanguage(scorer, queries, querySide);
  const collection: Collection = isIndex(searched)
    ? { atLeast: searched.ids.length, parts: () => [partsOf(searched, scorer, side)] }
    : await stream(scorer, supply.stream(eachDocument(searched), side), side);
  const candidates = exact ? undefined : candidatesFor(collection.atLeast, top);
  const withSketch = candidates !== undefined;
  const embedded = await embedAll(scorer, queries, {
    side: querySide,
    withSketch,
    remedy: 'Search with fewer queries at a time.',
  });
  const settings = { querySide, top, candidates } as const;
  const running = new Search(scorer.channels, embedded, settings, scorer.setting.context);
  const byTitle = TitleSearch.of(scorer, queries, settings);
  const grounds = new Grounds(scorer.channels, queries, embedded);
  let found: Neighbour[][] = queries.map(() => []);
  const ids: string[] = [];
  let blankDocuments = 0;
  for await (const parts of collection.parts(withSketch, byTitle?.embedder)) {
    const shards = parts.map(({ shard }) => shard);
    running.add(shards);
    byTitle?.add(parts);
    found = byTitle?.mergeWith(running.results()) ?? running.results();
    grounds.add(shards, found);
    for (const part of parts) {
      for (const id of part.ids) ids.push(id);
      blankDocuments += blanksIn(part.shard);
    }
  }
  const blanks = embedded.flatMap(({ vectors }) => scorer.blanks(vectors));
  noteBlanks(scorer, blanks.filter(Boolean).length, querySide);
  noteBlanks(scorer, blankDocuments, side);
  if (options.top !== undefined && top > ids.length)
    scorer.setting.context.note(
      `--top is ${top}, and the collection has only ${counted(ids.length, 'document')}.`,
    );
  return found.map((neighbours, q) => ({
    id: queries[q].id,
    hits: neighbours.flatMap(({ document, score }): Hit[] => {
      const ground = blanks[q] ? undefined : grounds.of(q, document);
      return ground === undefined
        ? []
        : [{ id: ids[document], score, ...(ground === 'spelling' && { spellingOnly: true }) }];
    }),
  }));
}

/** Reads just far enough to know whether the collection is small. The rest passes by a shard at a time. */
async function stream(scorer: Scorer, documents: AsyncGenerator<Document>, side: Side): Promise<Collection> {
  const head: Document[] = [];
  for (let next = await documents.next(); !next.done; next = await documents.next()) {
    if (head.push(next.value) > FULL_SCORE_LIMIT) break;
  }
  noteWrongLanguage(scorer, head, side);
  async function* all(): AsyncGenerator<Document> {
    yield* head.splice(0);
    yield* documents;
  }
  const atLeast = head.length;
  return {
    atLeast,
    async *parts(withSketch, titleEmbedder) {
      const small: Part[] = [];
      for await (const run of inShards(all())) {
        const shard = scorer.shardOf(run, side, withSketch);
        const part = {
          ids: run.map(({ id }) => id),
          shard,
          titles: titleEmbedder?.shardOf(run, side, shard),
        };
        if (atLeast > FULL_SCORE_LIMIT) yield [part];
        else small.push(part);
      }
      const [titles] = coalesce(small.flatMap((part) => part.titles ?? []));
      for (const shard of coalesce(small.map((part) => part.shard)))
        yield [{ ids: small.flatMap((part) => part.ids), shard, titles }];
    },
  };
}
