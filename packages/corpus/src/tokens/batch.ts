import {
  type AnyPlugin,
  type Batch,
  type Configured,
  type Context,
  type Document,
  defaultContext,
  instantiate,
  type Tokens,
} from '@isogloss/core';
import { TokensBuilder } from './builder.js';
import { type TokenizerChoice, tokenizeAll, tokenizeTask } from './task.js';
import { words } from './words.js';

const BLOCK_CHARACTERS = 1 << 20;
/** With less text than this, a worker is still warming up when the caller has finished. */
const PARALLEL_FROM_BLOCKS = 8;
/** Every worker gets a copy of the text that is under way, so that is bounded. */
const BLOCKS_AT_ONCE = 32;

export interface BatchOptions {
  /** A tag such as `en` or `pt-BR`. */
  readonly language: string;
  readonly tokenizer?: Configured<AnyPlugin<'tokenizer'>>;
}

/** Tokenises documents of one language. Terms are numbered as they first appear. Texts are put in NFC. */
export function createBatch(
  given: readonly Document[],
  { language, tokenizer = { plugin: words, options: {} } }: BatchOptions,
  context: Context = defaultContext,
): Batch {
  const instance = instantiate(tokenizer);
  const documents = given.map(composed);
  const blocks = inBlocks(documents);
  const tokens =
    blocks.length < PARALLEL_FROM_BLOCKS
      ? tokenizeAll(blocks.flat(), language, tokenizer)
      : tokenizeBlocks(blocks, language, tokenizer, context);
  return { language, documents, tokens, tokenize: (text) => instance.tokenize(text, language) };
}

/** Whatever reads the text itself, such as a count of its characters, then treats both forms alike. */
function composed(document: Document): Document {
  const text = document.text.normalize();
  return text === document.text ? document : { ...document, text };
}

function inBlocks(documents: readonly Document[]): string[][] {
  const blocks: string[][] = [];
  let room = 0;
  for (const { text } of documents) {
    if (room <= 0) {
      blocks.push([]);
      room = BLOCK_CHARACTERS;
    }
    blocks[blocks.length - 1].push(text);
    room -= text.length;
  }
  return blocks;
}

function tokenizeBlocks(all: string[][], language: string, tool: TokenizerChoice, context: Context): Tokens {
  const builder = new TokensBuilder();
  for (let first = 0; first < all.length; first += BLOCKS_AT_ONCE) {
    const blocks = all.slice(first, first + BLOCKS_AT_ONCE);
    const onProgress = (done: number): void => context.progress('Tokenising', first + done, all.length);
    const parts = context.team.map(tokenizeTask, { blocks, language }, blocks.length, { tool, onProgress });
    for (const part of parts) builder.append(part);
  }
  return builder.build();
}
