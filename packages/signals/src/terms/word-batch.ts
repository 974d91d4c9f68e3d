import type { Batch } from '@isogloss/core';

/** Lists of words as documents in the language of `like`, so that a vectorizer can cut them into its terms. */
export function wordBatch(lists: readonly (readonly string[])[], like: Batch): Batch {
  const offsets = new Int32Array(lists.length + 1);
  for (const [index, { length }] of lists.entries()) offsets[index + 1] = offsets[index] + length;
  const ids = new Int32Array(offsets[lists.length]);
  const known = new Map<string, number>();
  let at = 0;
  for (const words of lists) {
    for (const word of words) {
      const id = known.get(word) ?? known.size;
      if (id === known.size) known.set(word, id);
      ids[at++] = id;
    }
  }
  return {
    language: like.language,
    documents: lists.map((words, index) => ({ id: String(index + 1), text: words.join(' ') })),
    tokens: { terms: [...known.keys()], ids, offsets },
    tokenize: (text) => like.tokenize(text),
  };
}

/** The first `count` documents. A batch that has no more is itself, so that its counts are reused. */
export function firstDocuments(batch: Batch, count: number): Batch {
  if (batch.documents.length <= count) return batch;
  const { terms, ids, offsets } = batch.tokens;
  const lists = Array.from({ length: count }, (_, document) =>
    Array.from(ids.subarray(offsets[document], offsets[document + 1]), (id) => terms[id]),
  );
  return wordBatch(lists, batch);
}
