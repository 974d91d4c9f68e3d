import type { Mark, MarkedText, Sides, WebPage } from '../documents.js';
import type { Matrix } from '../matrix.js';
import type { TableRow } from './writer.js';

/** A line without its LF or CRLF. Lines count from 1. */
export interface Line {
  readonly text: string;
  readonly line: number;
}

/**
 * A file as a reader sees it: opened, decompressed and held to the limits. It may be a pipe, so a
 * reader takes one of `bytes`, `text` and `lines`, once.
 */
export interface Input {
  /** The path as the user gave it. */
  readonly name: string;
  /** The first bytes, for a format that states its own encoding or shape. */
  readonly head: Uint8Array;
  /** The two languages that are wanted, from a file of pairs. */
  readonly languages?: Sides<string>;
  /** The one language that is wanted, from a file of documents. */
  readonly language?: string;
  /** The user's names for the columns or keys that hold `source`, `text`, `id` and so on. */
  readonly columns?: Readonly<Record<string, string>>;
  /** The encoding that the user named, if any. */
  readonly encoding?: string;
  /** The first lines that are not blank. Looking at them does not use them up. */
  firstLines(): Line[];
  bytes(): AsyncIterable<Uint8Array>;
  /** Pieces of text. `encoding` is the one that the file states, which the user's choice overrides. */
  text(encoding?: string): AsyncIterable<string>;
  lines(): AsyncIterable<Line>;
  /** Another file of the same folder, if there is one of that name. */
  beside(name: string): Promise<Input | undefined>;
  /** Reports a bad record. It throws, unless the user chose to skip bad records. */
  reject(problem: string, line?: number, remedy?: string): void;
  /** Counts a record that is no fault but is of no use. `reason` is a few words: "untranslated". */
  leaveOut(reason: string, line?: number): void;
  /** Tells the user, in a sentence, something about this file. */
  note(message: string): void;
}

/** A record without an id gets its number. `line` is where it starts, for messages. */
interface FileRecord {
  readonly line?: number;
}

export interface DocumentRecord extends FileRecord {
  readonly id?: string;
  readonly text: string;
  readonly url?: string;
  readonly group?: string;
  readonly marks?: readonly Mark[];
  /** From 0, where other tools know a document by something other than its number among the records. */
  readonly position?: number;
  /** If the file states it. A reader then gives only the documents in `input.language`. */
  readonly language?: string;
  readonly web?: WebPage;
}

export interface PairRecord extends FileRecord, Sides<string> {
  readonly id?: string;
  /** Where the target is a file with a name of its own. */
  readonly targetId?: string;
  readonly label?: string;
  readonly marks?: Sides<readonly Mark[] | undefined>;
}

/** A unit of a translation memory, with all that a table can hold of it. */
export interface Unit extends FileRecord {
  /** By column: `source` and `target` where it has them, and its `id`, other languages, tags and properties. */
  readonly cells: TableRow;
  /** Why it is not a finished translation, in a word or two: "untranslated", "fuzzy". */
  readonly unfinished?: string;
  /** What it has that no cell holds, as plural nouns: "alternative translations". */
  readonly extras?: readonly string[];
}

/** A stretch of a memory's file: a unit, or what stands between units. Joined, their `original`s are the file. */
export interface MemoryPart {
  readonly unit?: Unit;
  readonly original?: string;
  /** For a stretch that a file has only once, however many files are joined. */
  readonly edge?: 'start' | 'end';
  /** Given at the start: the format's writer, a space, and whatever files must share in order to be joined. */
  readonly dialect?: string;
  /** What a stretch between units has that other formats lack, as plural nouns. */
  readonly extras?: readonly string[];
}

export interface DictionaryRecord extends FileRecord, Sides<string> {
  readonly targetGivenSource?: number;
  readonly sourceGivenTarget?: number;
}

/** Two ids that an aligner, or a gold standard, puts together. */
export interface Link extends Sides<string> {
  readonly score?: number;
  /** A reviewer's verdict, as it was typed. */
  readonly decision?: string;
}

/** Reads one file format. It has a method for each kind of content that the format can hold. */
export interface Reader {
  /** In lower case, with the dot and without `.gz` or `.zst`. */
  readonly extensions: readonly string[];
  /** Whether a file is in this format, by its first lines. Asked only when the extension does not say. */
  recognizes?(lines: readonly string[], name: string): boolean;
  /** The whole file as the text of one document, with a line for each block. Folders are read by this. */
  extract?(input: Input): Promise<string>;
  /** The same text with its inline markup, for a format that has any. */
  extractMarked?(input: Input): Promise<MarkedText>;
  documents?(input: Input): AsyncIterable<DocumentRecord>;
  pairs?(input: Input): AsyncIterable<PairRecord>;
  /** The file with nothing left out, for `convert` and `clean`. Without it they use `pairs`. */
  memory?(input: Input): AsyncIterable<MemoryPart>;
  dictionary?(input: Input): AsyncIterable<DictionaryRecord>;
  links?(input: Input): AsyncIterable<Link & FileRecord>;
  matrix?(input: Input): Promise<Matrix>;
}
