import { allocate, bothSides, otherSide, type Sides, type Tokenizer } from '@isogloss/core';
import type { Piece } from '../text/split-sentences.js';
import { tokensOf, Vocabulary } from '../text/terms.js';
import { rarities } from './background.js';
import { findUntranslated } from './untranslated.js';

/** Words are compared in time that is quadratic in a piece's length. Past this many, only its length counts. */
const MOST_TOKENS = 400;

/** One side of all the documents, as numbers that workers share. */
export type Tokenized = {
  /** Document d is the pieces from `documents[d]` to `documents[d + 1]`. */
  readonly documents: Int32Array;
  /** Piece p is the tokens from `offsets[p]` to `offsets[p + 1]`. */
  readonly offsets: Int32Array;
  /** Piece p is the characters from `characters[p]` to `characters[p + 1]`, counted without spaces. */
  readonly characters: Int32Array;
  /** For each piece, the chance that a sentence ends with it, and whether a paragraph does. */
  readonly chances: Float32Array;
  readonly endsLine: Int32Array;
  /** For each token, its term, and its middle among the characters. */
  readonly terms: Int32Array;
  readonly places: Int32Array;
};

export type Text = Tokenized & {
  /** For each piece, 1 if it also stands on the other side. */
  readonly untranslated: Int32Array;
  /** For each token, 1 / its probability in a text that translates nothing. */
  readonly rarities: Float32Array;
};

export interface Bitext {
  readonly texts: Sides<Text>;
  readonly vocabulary: Vocabulary;
}

/** A place between pieces on each side: the numbers of pieces before it. */
export type Point = Sides<number>;

/** The pieces of both sides between two points, and the share of all paths' weight that takes them in one step. */
export type Bead = { readonly from: Point; readonly to: Point; readonly probability: number };

export function readBitext(
  documents: Sides<readonly (readonly Piece[])[]>,
  languages: Sides<string>,
  tokenizer?: Tokenizer,
): Bitext {
  const vocabulary = new Vocabulary();
  const tokenized = bothSides((side) =>
    tokenize(documents[side], vocabulary, (text) => tokensOf(text, languages[side], tokenizer)),
  );
  const texts = bothSides((side): Text => {
    const untranslated = findUntranslated(tokenized[side], tokenized[otherSide(side)], vocabulary.terms);
    return {
      ...tokenized[side],
      untranslated,
      rarities: rarities(tokenized[side], untranslated, vocabulary.terms),
    };
  });
  return { texts, vocabulary };
}

function tokenize(
  documents: readonly (readonly Piece[])[],
  vocabulary: Vocabulary,
  tokensIn: (text: string) => string[],
): Tokenized {
  const [starts, offsets, characters, terms, places]: number[][] = [[0], [0], [0], [], []];
  const fullStop = vocabulary.add('.');
  let length = 0;
  for (const pieces of documents) {
    for (const { text } of pieces) {
      const [start, limit] = [length, terms.length + MOST_TOKENS];
      for (const token of tokensIn(text)) {
        const term = vocabulary.add(token);
        // Any two sentences end in a full stop, which would pass for a link between them.
        if (terms.length < limit && term !== fullStop) {
          terms.push(term);
          places.push(length + (token.length >> 1));
        }
        length += token.length;
      }
      length = Math.max(length, start + 1);
      offsets.push(terms.length);
      characters.push(length);
    }
    starts.push(offsets.length - 1);
  }
  const pieces = documents.flat();
  return {
    documents: shared(Int32Array, starts),
    offsets: shared(Int32Array, offsets),
    characters: shared(Int32Array, characters),
    chances: shared(
      Float32Array,
      pieces.map(({ chance }) => chance),
    ),
    endsLine: shared(
      Int32Array,
      pieces.map(({ endsLine }) => Number(endsLine)),
    ),
    terms: shared(Int32Array, terms),
    places: shared(Int32Array, places),
  };
}

/** A text whose only document is document d. Its tokens and characters keep their numbers. */
export function documentOf(text: Text, d: number): Text {
  const [from, to] = [text.documents[d], text.documents[d + 1]];
  return {
    ...text,
    documents: Int32Array.of(0, to - from),
    offsets: text.offsets.subarray(from, to + 1),
    characters: text.characters.subarray(from, to + 1),
    chances: text.chances.subarray(from, to),
    endsLine: text.endsLine.subarray(from, to),
    untranslated: text.untranslated.subarray(from, to),
  };
}

export function shared<T extends Int32Array | Float32Array>(
  type: Parameters<typeof allocate<T>>[0],
  values: ArrayLike<number>,
): T {
  const array = allocate(type, values.length);
  array.set(values);
  return array;
}
