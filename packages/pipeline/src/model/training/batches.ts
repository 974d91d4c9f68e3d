import {
  type AnyPlugin,
  type Batch,
  bothSides,
  type Configured,
  type Document,
  instantiate,
  type Sides,
} from '@isogloss/core';
import { contentOf } from '../../inputs/documents.js';
import { batchOf, type Setting } from '../embedder.js';

/** Batches as they cross threads. */
export type SentBatches = Sides<Omit<Batch, 'tokenize'>>;

export function batchesOf(documents: Sides<readonly Document[]>, setting: Setting): Sides<Batch> {
  return bothSides((side) => batchOf(documents[side], side, setting));
}

export function send(batches: Sides<Batch>): SentBatches {
  return bothSides((side) => {
    const { language, documents, tokens } = batches[side];
    return { language, documents: documents.map(contentOf), tokens };
  });
}

export function receive(batches: SentBatches, choice: Configured<AnyPlugin<'tokenizer'>>): Sides<Batch> {
  const tokenizer = instantiate(choice);
  return bothSides((side) => ({
    ...batches[side],
    tokenize: (text) => tokenizer.tokenize(text, batches[side].language),
  }));
}
