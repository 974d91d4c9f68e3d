import type { Choice } from '@isogloss/core';
import { type Command, Option } from 'commander';
import { parseChoice } from './parse-values.js';

export interface EncoderFlags {
  readonly encoder?: Choice;
}

/** An address and a Windows path have a colon too. */
function parseEncoder(text: string): Choice {
  return /^[a-z][a-z0-9-]+:(?!\/\/)/.test(text) && text.includes('=') ? parseChoice(text) : text;
}

export const encoderFlags = (command: Command): void =>
  void command
    .optionsGroup('A pretrained encoder:')
    .addOption(
      new Option(
        '--encoder <name>',
        'a model on Hugging Face, a folder, an OpenAI-style address, or plugin:option=value; see `plugins encoder`',
      )
        .argParser(parseEncoder)
        .conflicts(['sourceVectors', 'targetVectors', 'work']),
    );
