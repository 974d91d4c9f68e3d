import { type Shard, scoreAll, scorePairs, type WeightedChannel } from '@isogloss/alignment';
import { bothSides, type DenseMatrix, type Document, otherSide, type Side, type Sides } from '@isogloss/core';
import { Embedder } from '../model/embedder.js';
import type { Scorer } from '../model/scorer.js';

// A few words are a small part of any page, so they match its whole text weakly, and its title well if they
// name it. A short query scores max(whole, (1 − SHARE) · whole + SHARE · title). The maximum lets a
// matching title lift a page without lowering the pages whose body matches.
const SHARE = 0.5;
const MOST_CHARACTERS = 150;

/** Whether a text is one line that could be a title. */
export function isShort({ text }: Pick<Document, 'text'>): boolean {
  const line = text.trim().normalize();
  return line.length <= MOST_CHARACTERS && !/[\n\r]/.test(line);
}

/** The first line, if it is short and more text follows. Otherwise it is empty. */
function titleOf({ text }: Document): string {
  const trimmed = text.trim();
  const line = trimmed.slice(0, Math.max(0, trimmed.search(/[\n\r]/)));
  return isShort({ text: line }) ? line : '';
}

/** Reads titles with a model's signals that match word to word, which are those that can name their words. */
export class TitleEmbedder extends Embedder {
  /** The model's channels and then these, weighted for the blend. */
  readonly blend: readonly WeightedChannel[];

  constructor({ signals, setting, channels }: Scorer) {
    super(
      signals.filter(({ fitted }) => fitted.explain !== undefined),
      setting,
    );
    const scaled = (share: number) => (channel: WeightedChannel) => ({
      ...channel,
      weight: share * channel.weight,
    });
    this.blend = [...channels.map(scaled(1 - SHARE)), ...this.channels.map(scaled(SHARE))];
  }

  /** The titles of the documents in `whole`. A document that has none is kept out of all results. */
  shardOf(documents: readonly Document[], side: Side, whole: Shard): Shard {
    const titles = documents.map(asTitle);
    return {
      ...this.embed(titles, side, whole.sketch !== undefined),
      penalties: whole.penalties.map((penalty, row) =>
        titles[row].text === '' ? Number.POSITIVE_INFINITY : penalty,
      ),
      keys: whole.keys,
    };
  }
}

/** The papers' methods, which are those with no correction for hubs, rank by their own score alone. */
export function titleEmbedderOf(scorer: Scorer): TitleEmbedder | undefined {
  const embedder = scorer.data.method.hubness ? new TitleEmbedder(scorer) : undefined;
  return embedder?.channels.length ? embedder : undefined;
}

/** What each target's title adds to the score `wholes[p]` of its pair, with the source as the query. */
export function titleGains(
  scorer: Scorer,
  pairs: readonly Sides<Document>[],
  wholes: ArrayLike<number>,
): Float64Array {
  const gains = new Float64Array(pairs.length);
  const embedder = titleEmbedderOf(scorer);
  const titled = [...pairs.keys()].filter((p) => isShort(pairs[p].source) && titleOf(pairs[p].target) !== '');
  if (embedder === undefined || titled.length === 0) return gains;
  const { source, target } = bothSides((side) => {
    const documents = titled.map((p) => (side === 'source' ? pairs[p].source : asTitle(pairs[p].target)));
    return { ...embedder.embed(documents, side), rows: Int32Array.from(titled.keys()) };
  });
  for (const [at, title] of scorePairs(embedder.channels, source, target, scorer.setting.context).entries()) {
    gains[titled[at]] = gainOf(wholes[titled[at]], title);
  }
  return gains;
}

/** Adds to queries × documents what the documents' titles add to those scores. */
export function addTitleGains(
  scorer: Scorer,
  wholes: DenseMatrix,
  queries: readonly Document[],
  documents: readonly Document[],
  querySide: Side,
): void {
  const embedder = titleEmbedderOf(scorer);
  const short = [...queries.keys()].filter((q) => isShort(queries[q]));
  const titled = short.length === 0 ? [] : [...documents.keys()].filter((d) => titleOf(documents[d]) !== '');
  if (embedder === undefined || titled.length === 0) return;
  const asking = embedder.embed(
    short.map((q) => queries[q]),
    querySide,
  );
  const asked = embedder.embed(
    titled.map((d) => asTitle(documents[d])),
    otherSide(querySide),
  );
  const titles = scoreAll(
    embedder.channels,
    asking.vectors,
    asked.vectors,
    querySide,
    scorer.setting.context,
  );
  for (const [i, query] of short.entries()) {
    for (const [j, document] of titled.entries()) {
      const at = query * wholes.columns + document;
      wholes.values[at] += gainOf(wholes.values[at], titles.values[i * titles.columns + j]);
    }
  }
}

function asTitle(document: Document): Document {
  return { ...document, text: titleOf(document) };
}

function gainOf(whole: number, title: number): number {
  return Math.max(0, SHARE * (title - whole));
}
