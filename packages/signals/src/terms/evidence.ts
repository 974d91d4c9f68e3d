import {
  type Batch,
  bothSides,
  type Context,
  type Evidence,
  type Sides,
  type SparseMatrix,
  type Vectorizer,
} from '@isogloss/core';
import { wordBatch } from './word-batch.js';

/** Reports what a source column and a target column add to the score of one pair of documents. */
export type AddEvidence = (source: number, target: number, score: number) => void;

/** For each pair, what `visit` reports about columns, summed by the words that those columns come from. */
export function wordEvidence(
  channel: string,
  pairs: Sides<Batch>,
  vectorizers: Sides<Vectorizer>,
  visit: (pair: number, add: AddEvidence) => void,
  context: Context,
): Evidence[][] {
  const readers = bothSides((side) => columnReader(pairs[side], vectorizers[side], context));
  return pairs.source.documents.map((_, pair) => {
    const words = bothSides((side) => readers[side](pair));
    const found = new Map<string, Evidence>();
    visit(pair, (sourceColumn, targetColumn, score) => {
      const [source, target] = [words.source(sourceColumn), words.target(targetColumn)];
      const key = `${source}\n${target}`;
      found.set(key, { channel, source, target, score: score + (found.get(key)?.score ?? 0) });
    });
    return [...found.values()].sort((a, b) => b.score - a.score);
  });
}

/** Names a column by the first word of a document that holds it: "parliament" for the gram "rlia". */
function columnReader(batch: Batch, vectorizer: Vectorizer, context: Context) {
  const { terms, ids, offsets } = batch.tokens;
  const alone = terms.map((word) => [word]);
  const parts = vectorizer.count(wordBatch(alone, batch), context);
  return (document: number): ((column: number) => string) => {
    const words = new Map<number, string>();
    for (const id of new Set(ids.subarray(offsets[document], offsets[document + 1]))) {
      for (const column of parts.indices.subarray(parts.offsets[id], parts.offsets[id + 1])) {
        if (!words.has(column)) words.set(column, terms[id]);
      }
    }
    return (column) => words.get(column) ?? vectorizer.terms[column] ?? '…';
  };
}

export function entriesOf({ offsets, indices, values }: SparseMatrix, row: number): Map<number, number> {
  const entries = new Map<number, number>();
  for (let at = offsets[row]; at < offsets[row + 1]; at++) entries.set(indices[at], values[at]);
  return entries;
}

/** The evidence of several channels, joined pair by pair. */
export function joinEvidence(channels: readonly Evidence[][][]): Evidence[][] {
  return channels[0].map((_, pair) => channels.flatMap((evidence) => evidence[pair]));
}
