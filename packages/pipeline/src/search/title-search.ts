import { type Neighbour, Search, type SearchSettings } from '@isogloss/alignment';
import type { Document } from '@isogloss/core';
import type { Scorer } from '../model/scorer.js';
import type { Part } from './collection-index.js';
import { isShort, type TitleEmbedder, titleEmbedderOf } from './titles.js';

/**
 * Searches for the short queries by the blend of whole text and title. The best documents by the greater of
 * two scores are among the best by either, so this runs beside the plain search and is merged with it.
 */
export class TitleSearch {
  readonly embedder: TitleEmbedder;
  /** The positions of the short queries among all. */
  readonly #short: readonly number[];
  readonly #top: number;
  readonly #search: Search;
  readonly #keys: number[] = [];

  /** Undefined when no query is short, or the model does not read titles. */
  static of(scorer: Scorer, queries: readonly Document[], settings: SearchSettings): TitleSearch | undefined {
    const embedder = titleEmbedderOf(scorer);
    return embedder && queries.some(isShort)
      ? new TitleSearch(scorer, embedder, queries, settings)
      : undefined;
  }

  private constructor(
    scorer: Scorer,
    embedder: TitleEmbedder,
    queries: readonly Document[],
    settings: SearchSettings,
  ) {
    this.embedder = embedder;
    this.#short = [...queries.keys()].filter((q) => isShort(queries[q]));
    this.#top = settings.top;
    const short = this.#short.map((q) => queries[q]);
    const whole = scorer.embed(short, settings.querySide);
    const asTitles = embedder.embed(short, settings.querySide, settings.candidates !== undefined);
    const embedded = { ...asTitles, vectors: [...whole.vectors, ...asTitles.vectors] };
    this.#search = new Search(embedder.blend, [embedded], settings, scorer.setting.context);
  }

  add(parts: readonly Part[]): void {
    const blended = parts.flatMap(({ shard, titles }) =>
      titles === undefined ? [] : [{ ...titles, vectors: [...shard.vectors, ...titles.vectors] }],
    );
    this.#search.add(blended);
    for (const { keys } of blended) for (const key of keys) this.#keys.push(key);
  }

  /** `found` is the plain search's result for every query. */
  mergeWith(found: readonly Neighbour[][]): Neighbour[][] {
    const merged = [...found];
    for (const [at, blended] of this.#search.results().entries()) {
      const best = new Map<number, Neighbour>();
      const ranked = [...found[this.#short[at]], ...blended].sort(
        (a, b) => b.score - a.score || this.#keys[a.document] - this.#keys[b.document],
      );
      for (const hit of ranked) if (!best.has(hit.document)) best.set(hit.document, hit);
      merged[this.#short[at]] = [...best.values()].slice(0, this.#top);
    }
    return merged;
  }
}
