import { defaultContext, type ResolvedChoice, type Sides, type State } from '@isogloss/core';
import { Embedder } from './embedder.js';
import { isPortable } from './portable.js';
import { modelRegistry } from './registry.js';

/** An embedder as workers get it. `id` tells them when it is the one that they restored last. */
export interface SavedEmbedder {
  readonly id: number;
  readonly languages: Sides<string>;
  readonly tokenizer: ResolvedChoice;
  readonly signals: readonly { choice: ResolvedChoice; weights: readonly number[]; state: State }[];
}

const savedForms = new WeakMap<Embedder, SavedEmbedder>();
/** The calling thread gets the saved form itself and no copy, and so finds the embedder behind it. */
const originals = new WeakMap<SavedEmbedder, Embedder>();
let embeddersSaved = 0;
let restored: { readonly id: number; readonly embedder: Embedder } | undefined;

export function canSend({ signals, setting }: Embedder): boolean {
  return signals.every(({ choice }) => isPortable(choice, setting.registry));
}

export function saveEmbedder(embedder: Embedder): SavedEmbedder {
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

export function embedderOf(saved: SavedEmbedder): Embedder {
  return originals.get(saved) ?? restore(saved);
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
