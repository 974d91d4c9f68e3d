export interface Tokenizer {
  /** The words of a text in order, normalised so that spellings which should match are equal. */
  tokenize(text: string, language: string): string[];
}
