import {
  type AnyPlugin,
  type Configured,
  IsoglossError,
  instantiate,
  messageOf,
  type Task,
  type Tokens,
} from '@isogloss/core';
import { TokensBuilder } from './builder.js';

export type TokenizerChoice = Configured<AnyPlugin<'tokenizer'>>;

export function tokenizeAll(texts: readonly string[], language: string, choice: TokenizerChoice): Tokens {
  const tokenizer = instantiate(choice);
  const builder = new TokensBuilder();
  try {
    for (const text of texts) {
      if (tokenizer.scan !== undefined) tokenizer.scan(text, language, builder.add);
      else for (const word of tokenizer.tokenize(text, language)) builder.add(word, 0, word.length);
      builder.endDocument();
    }
  } catch (cause) {
    const problem = `The tokenizer "${choice.plugin.name}" failed: ${messageOf(cause)}`;
    throw new IsoglossError('plugin', problem, { cause });
  }
  return builder.build();
}

export const tokenizeTask: Task<{ blocks: string[][]; language: string }, Tokens, AnyPlugin<'tokenizer'>> = {
  module: import.meta.url,
  name: 'tokenizeTask',
  open:
    ({ blocks, language }, choice) =>
    (block) =>
      tokenizeAll(blocks[block], language, choice),
};
