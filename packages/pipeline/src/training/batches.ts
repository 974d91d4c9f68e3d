import {
  type AnyPlugin,
  type Batch,
  bothSides,
  type Configured,
  type Document,
  instantiate,
  SIDES,
  type Side,
  type Sides,
  type Task,
} from '@isogloss/core';
import { createBatch } from '@isogloss/corpus';
import { contentOf } from '../inputs.js';
import { batchOf, type Setting } from '../model/encoder.js';

/** Less text is not worth sending, and more is shared out in blocks by `createBatch`. */
const CHARACTERS_FOR_A_THREAD = { least: 1 << 19, most: 1 << 23 };

type SentBatch = Omit<Batch, 'tokenize'>;

/** Batches as they cross threads. */
export type SentBatches = Sides<SentBatch>;

/** Tokenises both sides, each on a thread of its own where that pays. */
export function batchesOf(documents: Sides<readonly Document[]>, setting: Setting): Sides<Batch> {
  const { languages, registry, context } = setting;
  const characters = documents.target.reduce((sum, { text }) => sum + text.length, 0);
  if (characters < CHARACTERS_FOR_A_THREAD.least || characters > CHARACTERS_FOR_A_THREAD.most)
    return bothSides((side) => batchOf(documents[side], side, setting));
  const tool = registry.configure('tokenizer', setting.tokenizer);
  const sides = SIDES.map((side) => ({
    language: languages[side],
    documents: documents[side].map(contentOf),
  }));
  const [source, target] = context.team.map(batchTask, sides, sides.length, { tool });
  const received = { source, target };
  const whole = (side: Side): Document[] =>
    received[side].documents.map(({ text }, at) => ({ ...documents[side][at], text }));
  return receive(
    bothSides((side) => ({ ...received[side], documents: whole(side) })),
    tool,
  );
}

export const batchTask: Task<readonly Omit<SentBatch, 'tokens'>[], SentBatch, AnyPlugin<'tokenizer'>> = {
  module: import.meta.url,
  name: 'batchTask',
  open: (sides, tokenizer) => (side) => {
    const { language, documents, tokens } = createBatch(sides[side].documents, {
      language: sides[side].language,
      tokenizer,
    });
    return { language, documents, tokens };
  },
};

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
