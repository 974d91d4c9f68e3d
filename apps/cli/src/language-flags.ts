import { IsoglossError, type Sides } from '@isogloss/core';
import { InvalidArgumentError, Option } from 'commander';

/** The source and the first target, and any further targets. */
export type Languages = Sides<string> & { readonly more?: readonly string[] };

export interface LanguageCheckFlags {
  readonly langs?: Languages;
  readonly languageCheck: boolean;
}

export const severalLanguagesOption = (): Option =>
  new Option(
    '--langs <source,targets>',
    'two languages or more, such as en,fr or en,de,fr (default: those that are found)',
  ).argParser(parseSeveral);

export const languageCheckOption = (): Option =>
  new Option('--no-language-check', 'take each document to be in the language that it is given as');

export function ensureLanguagesGiven(areGiven: boolean, { languageCheck }: LanguageCheckFlags): void {
  if (areGiven || languageCheck) return;
  throw new IsoglossError('usage', 'With --no-language-check the languages are not found.', {
    remedy: 'Give --langs, such as en,fr.',
  });
}

function parseSeveral(text: string): Languages {
  const all = text.split(',').map((part) => part.trim());
  if (all.length < 2 || all.includes(''))
    throw new InvalidArgumentError('Give two languages and a comma, such as en,fr.');
  if (all.length > 2 && new Set(all).size < all.length)
    throw new InvalidArgumentError('Give each language once.');
  return { source: all[0], target: all[1], more: all.slice(2) };
}

export function listOf({ source, target, more = [] }: Languages): string[] {
  return [source, target, ...more];
}
