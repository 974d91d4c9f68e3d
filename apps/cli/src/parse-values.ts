import type { Choice, Sides, Stored } from '@isogloss/core';
import { InvalidArgumentError } from 'commander';

/** PowerShell hands `en,fr` to a script as "en fr", so without commas, spaces part the items. */
function listed(text: string, spaces = /\s+/): string[] {
  return text.includes(',') ? text.split(',') : text.trim().split(spaces);
}

export function parseLanguages(text: string): Sides<string> {
  const [source, target, ...more] = listed(text).map((part) => part.trim());
  if (!source || !target || more.length > 0)
    throw new InvalidArgumentError('Give two languages and a comma, such as en,fr.');
  return { source, target };
}

export function wholeNumber(least: number, most = Number.POSITIVE_INFINITY): (text: string) => number {
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `at least ${least}`;
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number, ${range}.`);
    return Number(text);
  };
}

/** Bytes, from `512M`, `4GB` or `1.5GiB`. As is usual for memory, each unit is 1,024 of the one before. */
export function parseSize(text: string): number {
  const [, count, unit = ''] = /^(\d*\.?\d+) *([kmgt])i?b?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.floor(Number(count) * 1024 ** ('kmgt'.indexOf(unit) + 1));
  if (!(bytes > 0)) throw new InvalidArgumentError('Give a size with its unit, such as 4G or 512M.');
  return bytes;
}

export function parseProbability(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !(value >= 0 && value <= 1))
    throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.5.');
  return value;
}

/** `match`, or `match:k=2,matcher=lp`. */
export function parseChoice(text: string): Choice {
  const colon = text.indexOf(':');
  return colon < 0
    ? text
    : { ...parseSettings(text.slice(colon + 1), parseScalar), name: text.slice(0, colon) };
}

/** `source=English,target=French` */
export function parseSettings<T>(text: string, parseValue: (value: string) => T): Record<string, T> {
  return Object.fromEntries(
    listed(text, /\s+(?=\w+=)/).map((setting) => {
      const [, key, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
      if (key === undefined) throw new InvalidArgumentError(`Write "${setting}" as key=value.`);
      return [key.trim(), parseValue(value)];
    }),
  );
}

/** `lambda=0.3,0.9`. The flag may be repeated for other options. */
export function parseTrials(text: string, earlier: Record<string, number[]> = {}): Record<string, number[]> {
  const [, name, list = ''] = /^(\w+)=(.+)$/.exec(text) ?? [];
  const values = listed(list).map((value) => parseScalar(value.trim()));
  if (!values.every((value) => typeof value === 'number'))
    throw new InvalidArgumentError('Give an option and the numbers to try, such as lambda=0.3,0.7,0.9.');
  return { ...earlier, [name]: [...(earlier[name] ?? []), ...values] };
}

function parseScalar(text: string): Stored {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}

/** For a flag that may be given more than once. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}
