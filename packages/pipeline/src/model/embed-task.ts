import type { Embedded } from '@isogloss/alignment';
import type { AnyPlugin, Document, Side, Task } from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { contentOf } from '../inputs/documents.js';
import type { Embedder } from './embedder.js';
import { canSend, embedderOf, type SavedEmbedder, saveEmbedder } from './saved-embedder.js';
import { joinEmbedded } from './shards.js';

/** Each part looks its words up afresh, so a smaller one costs more than another thread saves. */
const LEAST_CHARACTERS = 200_000;
/** Each thread that takes part keeps a copy of the model's vocabularies. */
const MOST_PARTS = 4;

interface EmbedInput {
  readonly saved: SavedEmbedder;
  readonly parts: readonly (readonly Document[])[];
  readonly side: Side;
  readonly withSketch: boolean;
}

/**
 * Embeds a part of the documents on each thread, or gives undefined where that cannot be done or would not pay.
 * A row never depends on the rest of its batch, so the result is that of one thread.
 */
export function embedInParts(
  embedder: Embedder,
  documents: readonly Document[],
  side: Side,
  withSketch: boolean,
): Embedded | undefined {
  const { registry, tokenizer, context } = embedder.setting;
  const characters = documents.reduce((sum, { text }) => sum + text.length, 0);
  const count = Math.min(
    context.team.size,
    MOST_PARTS,
    documents.length,
    Math.floor(characters / LEAST_CHARACTERS),
  );
  if (count < 2 || !canSend(embedder)) return undefined;
  const start = (part: number): number => Math.floor((part * documents.length) / count);
  const parts = Array.from({ length: count }, (_, part) =>
    documents.slice(start(part), start(part + 1)).map(contentOf),
  );
  const input = { saved: saveEmbedder(embedder), parts, side, withSketch };
  const tool = registry.configure('tokenizer', tokenizer);
  return joinEmbedded(context.team.map(embedTask, input, count, { tool }));
}

export const embedTask: Task<EmbedInput, Embedded, AnyPlugin<'tokenizer'>> = {
  module: import.meta.url,
  name: 'embedTask',
  open:
    ({ saved, parts, side, withSketch }, tokenizer) =>
    (part) => {
      const batch = createBatch(parts[part], { language: saved.languages[side], tokenizer });
      return embedderOf(saved).embedBatch(batch, side, withSketch);
    },
};
