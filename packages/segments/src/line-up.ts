import {
  bothSides,
  type Context,
  type Dictionary,
  ensureMemory,
  hashText,
  IsoglossError,
  SIDES,
  type Sides,
  type Tokens,
} from '@isogloss/core';
import { type Bead, type Bitext, readBitext } from './model/bitext.js';
import { dictionarySeeds, type Seed, spellingSeeds } from './model/seeds.js';
import type { CheckedOptions } from './options.js';
import { likeliestMatching, likeliestPath } from './search/decode.js';
import { type Learning, runPasses } from './search/passes.js';
import { type Layout, layOut } from './text/layout.js';
import { tokensOf } from './text/terms.js';

const BYTES_PER_CHARACTER = 40;
const MOST_IN_ANY_ORDER = 5000;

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
  /** In the order of the source. Their probabilities take the documents for translations. */
  readonly path: readonly Bead[];
  readonly evidence: TranslationEvidence;
}

/** Pairs of documents, read into pieces and tokens. */
export interface SentenceJob {
  readonly layouts: Sides<readonly Layout[]>;
  readonly bitext: Bitext;
  readonly learning: Learning;
  /** For each pair that was given, its number here. */
  readonly numbers: readonly number[];
}

export function readJob(
  documents: readonly Sides<string>[],
  options: CheckedOptions,
  purpose: Pick<Learning, 'prior' | 'mostLinks'>,
  context: Context,
): SentenceJob {
  const characters = documents.reduce((sum, { source, target }) => sum + source.length + target.length, 0);
  ensureMemory(
    BYTES_PER_CHARACTER * characters,
    'Aligning these sentences',
    'Give fewer documents at a time, or use --group-by.',
    context,
  );
  const { languages, tokenizer, dictionary, learn, passes, anyOrder } = options;
  const { distinct, numbers } = inContentOrder(documents);
  const layouts = bothSides((side) =>
    layOut(
      distinct.map((pair) => pair[side]),
      { ...options, language: languages[side] },
    ),
  );
  if (anyOrder) checkForAnyOrder(layouts);
  const bitext = readBitext(
    bothSides((side) => layouts[side].map(({ pieces }) => pieces)),
    languages,
    tokenizer,
  );
  const tokenize = bothSides((side) => (text: string) => tokensOf(text, languages[side], tokenizer));
  const seedsOf = (entries?: Dictionary): Seed[] =>
    entries === undefined ? [] : dictionarySeeds(entries, bitext, tokenize);
  const learning: Learning = {
    ...purpose,
    passes,
    anyOrder,
    seeds: [...spellingSeeds(bitext), ...seedsOf(dictionary)],
    learn: learn && ((examples) => seedsOf(learn(tokensOfBeads(examples, bitext)))),
  };
  return { layouts, bitext, learning, numbers };
}

/** By the documents' numbers in the job. */
export function lineUp({ layouts, bitext, learning }: SentenceJob, context: Context): LinedUp[] {
  const { aligned, logRatios, chances } = runPasses(bitext, learning, context);
  return aligned.map(({ beads }, d) => {
    const path = learning.anyOrder ? likeliestMatching(beads) : likeliestPath(beads);
    const own = bothSides((side) => layouts[side][d]);
    return {
      layouts: own,
      path,
      evidence: {
        logRatio: logRatios[d],
        probability: path.length === 0 ? 0 : chances[d],
        coverage: coverageOf(beads, bitext, d),
        sentences: bothSides((side) => sentencesIn(own[side])),
      },
    };
  });
}

function sentencesIn({ pieces }: Layout): number {
  return pieces.reduce((sum, { chance }) => sum + chance, 0);
}

function checkForAnyOrder({ source, target }: Sides<readonly Layout[]>): void {
  for (const side of [source, target]) {
    const pieces = side.flatMap((layout) => layout.pieces);
    if (pieces.filter(({ isUnmarked }) => isUnmarked).length <= pieces.length / 2) continue;
    throw new IsoglossError(
      'input',
      'One side marks no ends of sentences, as Thai does not, and in any order the other side cannot show them.',
      { remedy: 'Put a sentence on each line and add --lines sentences, or leave out --any-order.' },
    );
  }
  for (const [d, layout] of source.entries()) {
    const sizes = [layout, target[d]].map((side) => Math.round(sentencesIn(side)));
    if (sizes[0] * sizes[1] <= MOST_IN_ANY_ORDER ** 2) continue;
    throw new IsoglossError(
      'limit',
      `A pair of documents has ${sizes.map((size) => size.toLocaleString('en')).join(' and ')} sentences. In any order, ` +
        `each meets all of the other side, so the limit is ${MOST_IN_ANY_ORDER.toLocaleString('en')} a side, or as many pairs.`,
      { remedy: 'Cut the documents into parts, or give align two files with a sentence on each line.' },
    );
  }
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
