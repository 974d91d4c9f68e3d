/** Receives a word as `text.slice(start, end)`, without the cost of making that string. */
export type SpanVisitor = (text: string, start: number, end: number) => void;

export interface Tokenizer {
  /** The words of a text in order, normalised so that spellings which should match are equal. */
  tokenize(text: string, language: string): string[];
  /** The same words as spans of any string, such as the normalised text. Optional, and faster. */
  scan?(text: string, language: string, visit: SpanVisitor): void;
}
