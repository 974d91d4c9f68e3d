import type { Embedded } from '@isogloss/alignment';
import {
  type AnyPlugin,
  type Document,
  defaultContext,
  type ResolvedChoice,
  type Side,
  type Sides,
  type State,
  type Task,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { contentOf } from '../inputs/documents.js';
import { Embedder } from './embedder.js';
import { isPortable } from './portable.js';
import { modelRegistry } from './registry.js';
import { joinEmbedded } from './shards.js';

/** Each part looks its words up afresh, so a smaller one costs more than another thread saves. */
const LEAST_CHARACTERS = 200_000;
/** Each thread that takes part keeps a copy of the model's vocabularies. */
const MOST_PARTS = 4;

/** An embedder as workers get it. `id` tells them when it is the one that they restored last. */
interface SavedEmbedder {
  readonly id: number;
  readonly languages: Sides<string>;
  readonly tokenizer: ResolvedChoice;
  readonly signals: readonly { choice: ResolvedChoice; weights: readonly number[]; state: State }[];
}

interface EmbedInput {
  readonly saved: SavedEmbedder;
  readonly parts: readonly (readonly Document[])[];
  readonly side: Side;
  readonly withSketch: boolean;
}

const savedForms = new WeakMap<Embedder, SavedEmbedder>();
/** The calling thread gets the saved form itself and no copy, and so finds the embedder behind it. */
const originals = new WeakMap<SavedEmbedder, Embedder>();
let embeddersSaved = 0;
let restored: { readonly id: number; readonly embedder: Embedder } | undefined;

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
  if (count < 2 || !embedder.signals.every(({ choice }) => isPortable(choice, registry))) return undefined;
  const start = (part: number): number => Math.floor((part * documents.length) / count);
  const parts = Array.from({ length: count }, (_, part) =>
    documents.slice(start(part), start(part + 1)).map(contentOf),
  );
  const input = { saved: save(embedder), parts, side, withSketch };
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
      return (originals.get(saved) ?? restore(saved)).embedBatch(batch, side, withSketch);
    },
};

function save(embedder: Embedder): SavedEmbedder {
  const saved = savedForms.get(embedder) ?? {
    id: embeddersSaved++,
    languages: embedder.setting.languages,
    tokenizer: embedder.setting.tokenizer,
    signals: embedder.signals.map(({ choice, weights, fitted }) => ({
      choice,
      weights,
      state: fitted.save(),
    })),
  };
  savedForms.set(embedder, saved);
  originals.set(saved, embedder);
  return saved;
}

function restore({ id, languages, tokenizer, signals }: SavedEmbedder): Embedder {
  if (restored?.id === id) return restored.embedder;
  const fitted = signals.map(({ choice, weights, state }) => ({
    choice,
    weights,
    fitted: modelRegistry.create('signal', choice).restore(state),
  }));
  const setting = { languages, tokenizer, registry: modelRegistry, context: defaultContext };
  restored = { id, embedder: new Embedder(fitted, setting) };
  return restored.embedder;
}
