import {
  bothSides,
  type Context,
  type Dictionary,
  ensureMemory,
  hashText,
  SIDES,
  type Sides,
  type Tokens,
} from '@isogloss/core';
import { type Bead, type Bitext, readBitext } from './model/bitext.js';
import { dictionarySeeds, type Seed, spellingSeeds } from './model/seeds.js';
import type { CheckedOptions } from './options.js';
import { likeliestPath } from './search/decode.js';
import { runPasses } from './search/passes.js';
import { type Layout, layOut } from './text/layout.js';
import { tokensOf } from './text/terms.js';

const BYTES_PER_CHARACTER = 40;

/** Whether two documents translate each other, by how their sentences line up. */
export interface TranslationEvidence {
  /** The log likelihood ratio of translations against unrelated texts. It grows with their length. */
  readonly logRatio: number;
  /** The chance that they are translations, at least in part. */
  readonly probability: number;
  /** The share of both sides' characters that are expected to be in right pairs, if they are. */
  readonly coverage: number;
  /** How many each side is expected to have. */
  readonly sentences: Sides<number>;
}

export interface LinedUp {
  readonly layouts: Sides<Layout>;
  /** In order. Their probabilities take the documents for translations. */
  readonly path: readonly Bead[];
  readonly evidence: TranslationEvidence;
}

/** `prior` is the chance beforehand that a pair of documents are translations. */
export function lineUp(
  documents: readonly Sides<string>[],
  options: CheckedOptions,
  prior: number,
  context: Context,
): LinedUp[] {
  const characters = documents.reduce((sum, { source, target }) => sum + source.length + target.length, 0);
  ensureMemory(
    BYTES_PER_CHARACTER * characters,
    'Aligning these sentences',
    'Give fewer documents at a time, or use --group-by.',
    context,
  );
  const { languages, tokenizer, dictionary, learn, passes } = options;
  const { distinct, numbers } = inContentOrder(documents);
  const layouts = bothSides((side) =>
    layOut(
      distinct.map((pair) => pair[side]),
      { ...options, language: languages[side] },
    ),
  );
  const bitext = readBitext(
    bothSides((side) => layouts[side].map(({ pieces }) => pieces)),
    languages,
    tokenizer,
  );
  const tokenize = bothSides((side) => (text: string) => tokensOf(text, languages[side], tokenizer));
  const seedsOf = (entries?: Dictionary): Seed[] =>
    entries === undefined ? [] : dictionarySeeds(entries, bitext, tokenize);
  const { aligned, logRatios, chances } = runPasses(
    bitext,
    {
      passes,
      prior,
      seeds: [...spellingSeeds(bitext), ...seedsOf(dictionary)],
      learn: learn && ((examples) => seedsOf(learn(tokensOfBeads(examples, bitext)))),
    },
    context,
  );
  const found = aligned.map(({ beads }, d): LinedUp => {
    const path = likeliestPath(beads);
    const own = bothSides((side) => layouts[side][d]);
    const sentences = bothSides((side) => own[side].pieces.reduce((sum, { chance }) => sum + chance, 0));
    return {
      layouts: own,
      path,
      evidence: {
        logRatio: logRatios[d],
        probability: path.length === 0 ? 0 : chances[d],
        coverage: coverageOf(beads, bitext, d),
        sentences,
      },
    };
  });
  return numbers.map((d) => found[d]);
}

/** The input's order then changes nothing, and a pair that is given twice does not vouch for itself. */
function inContentOrder(documents: readonly Sides<string>[]): {
  distinct: Sides<string>[];
  numbers: number[];
} {
  const keys = documents.map(({ source, target }) => hashText(source) * 2 ** 21 + (hashText(target) >>> 11));
  const distinct: Sides<string>[] = [];
  const numbers = documents.map(() => 0);
  for (const d of [...keys.keys()].sort((a, b) => keys[a] - keys[b])) {
    if (SIDES.some((side) => distinct.at(-1)?.[side] !== documents[d][side])) distinct.push(documents[d]);
    numbers[d] = distinct.length - 1;
  }
  return { distinct, numbers };
}

function coverageOf(beads: readonly Bead[], { texts }: Bitext, d: number): number {
  let [covered, total] = [0, 0];
  for (const side of SIDES) {
    const characters = texts[side].characters.subarray(
      texts[side].documents[d],
      texts[side].documents[d + 1] + 1,
    );
    for (const { from, to, probability } of beads)
      covered += probability * (characters[to[side]] - characters[from[side]]);
    total += characters[characters.length - 1] - characters[0];
  }
  return Math.min(1, covered / Math.max(1, total));
}

function tokensOfBeads(beads: readonly Bead[], { texts, vocabulary }: Bitext): Sides<Tokens> {
  return bothSides((side) => {
    const { offsets, terms } = texts[side];
    const runs = beads.map(({ from, to }) => [...terms.subarray(offsets[from[side]], offsets[to[side]])]);
    const ends = [0];
    for (const { length } of runs) ends.push(ends[ends.length - 1] + length);
    return { terms: vocabulary.terms, ids: Int32Array.from(runs.flat()), offsets: Int32Array.from(ends) };
  });
}
