import type { Sides } from '../documents.js';

export type TableRow = Readonly<Record<string, string | number | undefined>>;

/** A result. Its rows can be taken once, and may carry keys beyond `columns` for the formats that need them. */
export interface Table {
  readonly columns: readonly string[];
  /** More keys of the rows, for a format that names every field, such as JSON Lines. Tables leave them out. */
  readonly details?: readonly string[];
  readonly rows: Iterable<TableRow> | AsyncIterable<TableRow>;
  /** The languages of the columns `source` and `target`. */
  readonly languages?: Sides<string>;
  /** Whether columns such as `id`, `note` and `de` mean what they do in a memory, or are properties like any other. */
  readonly isMemory?: boolean;
  /** Of the whole result, for a format that has a place for them: `date`, `author`, `client`. */
  readonly properties?: Readonly<Record<string, string>>;
}

/** Writes results in one file format. */
export interface Writer {
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** For a format of several files: what follows the output's name in the name of each. */
  suffixes?(table: Table): readonly string[];
  /** For a format that is no table, and so cannot hold all of a memory: whether it holds this cell as it is. */
  holds?(column: string, text: string): boolean;
  /** The file, piece by piece. A format of several files yields arrays, with a piece for each file. */
  write(table: Table): AsyncIterable<string | Uint8Array | readonly string[]>;
}
