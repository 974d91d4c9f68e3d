import { bothSides, otherSide, type Pair, SIDES, type Sides } from '@isogloss/core';
import { findLanguages, keepLanguage, orderByLanguage } from '@isogloss/pipeline';
import type { Invocation } from './invocation.js';
import { ensureLanguagesGiven, type LanguageCheckFlags, listOf } from './language-flags.js';

/** Pairs of documents with their languages, which are found if they were not given, and checked if they were. */
export async function readCheckedPairs(
  { pairs: read, note }: Invocation,
  paths: readonly string[],
  flags: LanguageCheckFlags,
): Promise<{ languages: Sides<string>; pairs: readonly Pair[] }> {
  ensureLanguagesGiven(flags.langs !== undefined, flags);
  let pairs: Pair[] = [];
  for await (const pair of read(paths, flags.langs)) pairs.push(pair);
  if (flags.langs !== undefined && !flags.languageCheck) return { languages: flags.langs, pairs };

  const sidesOf = () => SIDES.map((side) => pairs.map((pair) => pair[side]));
  const [source, target] = flags.langs ? listOf(flags.langs) : await findLanguages(sidesOf(), note);
  const languages = { source, target };
  const [first] = await orderByLanguage(sidesOf(), [source, target], note);
  if (first !== 0) pairs = pairs.map((pair) => ({ ...pair, ...bothSides((side) => pair[otherSide(side)]) }));
  // Only the files of folders have a URL here. As in `align`, they are each checked, and a file's records are not.
  for (const side of pairs.at(0)?.source.url === undefined ? [] : SIDES) {
    const documents = pairs.map((pair) => pair[side]);
    const kept = new Set(await keepLanguage(documents, languages[side], [languages[otherSide(side)]], note));
    pairs = pairs.filter((pair) => kept.has(pair[side]));
  }
  return { languages, pairs };
}
