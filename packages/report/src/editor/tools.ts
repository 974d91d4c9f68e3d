import type { Sides, Table, TableRow } from '@isogloss/core';

export type OnProgress = (stage: string, done: number, total: number) => void;

export interface AlignedSentences extends Sides<string> {
  /** The position of its pair of texts. */
  readonly document: number;
  readonly score: number;
}

export interface AlignRequest {
  readonly languages: Sides<string>;
  readonly texts: readonly Sides<string>[];
  /** Whether each line is a sentence that must stay whole. */
  readonly isSplit: boolean;
}

export type MemoryFormat = 'tmx' | 'xlsx' | 'xliff' | 'csv' | 'parallel';

export interface MemoryTable extends Table {
  readonly rows: readonly TableRow[];
}

export interface WrittenMemory {
  /** `suffix` is what follows the project's name in the name of each. */
  readonly files: readonly { readonly suffix: string; readonly content: Blob }[];
  /** What the format could not hold. */
  readonly notes: readonly string[];
}

/** What the sentence editor needs of other packages. A worker exposes it through Comlink. */
export interface SentenceTools {
  /** Gives every sentence once, in order. One with no mate has '' on the other side. */
  align(request: AlignRequest, onProgress: OnProgress): Promise<AlignedSentences[]>;
  /** For each pair, what is amiss with it: "numbers differ". */
  check(pairs: readonly Sides<string>[], languages: Sides<string>): Promise<string[][]>;
  write(table: MemoryTable, format: MemoryFormat): Promise<WrittenMemory>;
}
