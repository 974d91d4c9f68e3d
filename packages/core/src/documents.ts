export type Side = 'source' | 'target';

/** One value for each of the two languages. */
export type Sides<T> = { readonly source: T; readonly target: T };

export const SIDES: readonly Side[] = ['source', 'target'];

export function otherSide(side: Side): Side {
  return side === 'source' ? 'target' : 'source';
}

export function bothSides<T>(make: (side: Side) => T): Sides<T> {
  return { source: make('source'), target: make('target') };
}

/** Inline markup, from `start` up to `end` in a text. Marks of different kinds may overlap. */
export type Mark = {
  readonly kind: 'bold' | 'italic' | 'underline' | 'code' | 'link';
  readonly start: number;
  readonly end: number;
  readonly address?: string;
};

/** A text, and its marks in the order of their starts. */
export type MarkedText = { readonly text: string; readonly marks: readonly Mark[] };

/** What a page says of itself, as a crawler fetched it. Any of it may be wrong. */
export type WebPage = {
  /** Its own addresses, and those of its versions in other languages (`hreflang`). */
  readonly alternates: readonly string[];
  readonly language?: string;
};

export type Document = {
  readonly id: string;
  readonly text: string;
  /** Its address, or its path in a folder. */
  readonly url?: string;
  /** The site or file that it came from. */
  readonly group?: string;
  /** The user's own embedding, from any encoder. */
  readonly vector?: Float32Array;
  /** Its bold type, links and so on, if it was read with the option `marks`. */
  readonly marks?: readonly Mark[];
  /** Its place in its input, from 0, counting what was passed over; if it was read with the option `provenance`. */
  readonly position?: number;
  /** The language that its crawl has found it to be in; if it was read with the option `provenance`. */
  readonly language?: string;
  /** For a page from a WARC file. Nothing has sorted such pages by language yet. */
  readonly web?: WebPage;
};

/** Two documents that are known to go together. */
export type Pair = {
  readonly id: string;
  readonly source: Document;
  readonly target: Document;
  readonly label?: string;
};

/**
 * Entry i links `source[i]` with `target[i]`. A plain word list has no probabilities. A table that
 * was learnt in one direction has those of that direction, and 0 stands for an entry that it lacks.
 */
export type Dictionary = Sides<readonly string[]> & {
  readonly targetGivenSource?: Float32Array;
  readonly sourceGivenTarget?: Float32Array;
};

/** Documents as sequences of words: document d is `terms[ids[p]]` for p from `offsets[d]` to `offsets[d + 1]`. */
export type Tokens = {
  readonly terms: readonly string[];
  readonly ids: Int32Array;
  readonly offsets: Int32Array;
};

/** Documents of one language, tokenised once for all the signals that read them. */
export interface Batch {
  readonly language: string;
  readonly documents: readonly Document[];
  readonly tokens: Tokens;
  /** The tokeniser behind `tokens`, for other text that must agree with them, such as a dictionary's. */
  tokenize(text: string): string[];
}
