import { allocate, bothSides, type Sides, type Tokenizer } from '@isogloss/core';
import { type SentenceSpan, splitSentences } from './split-sentences.js';
import { marksOf, spellingOf } from './words.js';

/** One side of all the documents, as numbers that workers share. */
export type Text = {
  /** Document d is the sentences from `documents[d]` to `documents[d + 1]`. */
  readonly documents: Int32Array;
  /** Sentence s is the terms from `ids[offsets[s]]` to `ids[offsets[s + 1]]`. */
  readonly offsets: Int32Array;
  readonly ids: Int32Array;
  /** For each sentence, in characters. */
  readonly lengths: Int32Array;
  readonly endsLine: Int32Array;
  /** For each term, a number that terms of either side share if they are spelt alike. */
  readonly spellings: Int32Array;
};

export interface Bitext {
  readonly texts: Sides<Text>;
  readonly sentences: Sides<readonly SentenceSpan[]>;
  readonly terms: Sides<ReadonlyMap<string, number>>;
  readonly spellingCount: number;
}

export function readBitext(
  documents: readonly Sides<string>[],
  languages: Sides<string>,
  tokenizer: Tokenizer,
): Bitext {
  const spellings = new Map<string, number>();
  const terms = bothSides(() => new Map<string, number>());
  const split = bothSides((side) => documents.map((pair) => splitSentences(pair[side], languages[side])));
  const sentences = bothSides((side) => split[side].flat());
  const texts = bothSides((side): Text => {
    const [ids, offsets, starts]: number[][] = [[], [0], [0]];
    for (const { length } of split[side]) starts.push(starts[starts.length - 1] + length);
    for (const { text } of sentences[side]) {
      for (const word of tokenizer.tokenize(text, languages[side])) ids.push(numberOf(word, terms[side]));
      for (const mark of marksOf(text)) ids.push(numberOf(mark, terms[side]));
      offsets.push(ids.length);
    }
    return {
      documents: shared(starts),
      offsets: shared(offsets),
      ids: shared(ids),
      lengths: shared(sentences[side].map(({ text }) => text.normalize().length)),
      endsLine: shared(sentences[side].map(({ endsLine }) => Number(endsLine))),
      spellings: shared([...terms[side].keys()].map((term) => numberOf(spellingOf(term), spellings))),
    };
  });
  return { texts, sentences, terms, spellingCount: spellings.size };
}

/** A text whose only document is document d. Its `offsets` still count in the whole of `ids`. */
export function documentOf(text: Text, d: number): Text {
  const [from, to] = text.documents.subarray(d, d + 2);
  return {
    ...text,
    documents: Int32Array.of(0, to - from),
    offsets: text.offsets.subarray(from, to + 1),
    lengths: text.lengths.subarray(from, to),
    endsLine: text.endsLine.subarray(from, to),
  };
}

export function termsOf({ ids, offsets }: Text, from: number, to: number): Int32Array {
  return ids.subarray(offsets[from], offsets[to]);
}

function numberOf(key: string, numbers: Map<string, number>): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  numbers.set(key, numbers.size);
  return numbers.size - 1;
}

export function shared(values: readonly number[]): Int32Array {
  const array = allocate(Int32Array, values.length);
  array.set(values);
  return array;
}
