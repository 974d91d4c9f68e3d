import type { Dictionary } from '@isogloss/core';
import { chooseReader } from '../input/choose.js';
import { nameOf } from '../input/names.js';
import type { ReadOptions } from '../input/options.js';
import { Tally } from '../input/tally.js';
import { combineDictionaries, type NamedDictionary, turned } from './combine-dictionaries.js';
import { contentOf } from './records.js';

export interface ReadDictionaryOptions extends ReadOptions {
  /** For a file that goes from the target language to the source language. */
  readonly reverse?: boolean;
}

/** Reads a word list or a table of translation probabilities, or combines several, such as both directions. */
export async function readDictionary(
  path: string | readonly string[],
  options: ReadDictionaryOptions = {},
): Promise<Dictionary> {
  const parts: NamedDictionary[] = [];
  for (const file of [path].flat()) {
    const dictionary = await readOne(file, options);
    parts.push({ name: nameOf(file), dictionary: options.reverse ? turned(dictionary) : dictionary });
  }
  return parts.length === 1
    ? parts[0].dictionary
    : combineDictionaries(parts, (message) => options.note?.(message));
}

async function readOne(path: string, options: ReadOptions): Promise<Dictionary> {
  const tally = new Tally(options);
  const [source, target]: string[][] = [[], []];
  const [forward, backward]: (number | undefined)[][] = [[], []];
  await contentOf(path, options, tally, async (input) => {
    for await (const entry of chooseReader('dictionary', input, options).dictionary(input)) {
      const { targetGivenSource, sourceGivenTarget, line } = entry;
      const word = entry.source.trim();
      const translation = entry.target.trim();
      if (word === '' || translation === '') input.leaveOut('lacking one of its two words', line);
      else if (!isWeight(targetGivenSource) || !isWeight(sourceGivenTarget)) {
        input.reject('The weight is negative or too large.', line, 'Give probabilities or counts.');
      } else {
        source.push(word);
        target.push(translation);
        forward.push(targetGivenSource);
        backward.push(sourceGivenTarget);
      }
    }
  });
  tally.report();
  if (source.length === 0) tally.noteEmpty([path], 'entries');
  const note = (message: string): void => options.note?.(`${nameOf(path)}: ${message}`);
  const bare = [...source.keys()].filter((at) => (forward[at] ?? backward[at]) === undefined);
  if (bare.length > 0 && bare.length < source.length) {
    note(`${bare.length} of ${source.length} entries have no weight, and are given 1.`);
    for (const weights of [forward, backward].filter((column) =>
      column.some((weight) => weight !== undefined),
    ))
      for (const at of bare) weights[at] = 1;
  }
  const targetGivenSource = probabilities(forward, source, note);
  const sourceGivenTarget = probabilities(backward, target, note);
  return {
    source,
    target,
    ...(targetGivenSource && { targetGivenSource }),
    ...(sourceGivenTarget && { sourceGivenTarget }),
  };
}

function isWeight(weight = 0): boolean {
  return weight >= 0 && Number.isFinite(Math.fround(weight));
}

/** Weights above 1 are counts, and each becomes its share of those of the same given word. */
function probabilities(
  weights: readonly (number | undefined)[],
  given: readonly string[],
  note: (message: string) => void,
): Float32Array | undefined {
  if (weights.every((weight) => weight === undefined)) return undefined;
  const values = Float32Array.from(weights, (weight) => weight ?? 0);
  if (values.every((value) => value <= 1.001)) return values;
  note('Some weights are above 1, so they are read as counts.');
  const totals = new Map<string, number>();
  for (const [index, word] of given.entries()) totals.set(word, (totals.get(word) ?? 0) + values[index]);
  return values.map((value, index) => value / (totals.get(given[index]) || 1));
}
