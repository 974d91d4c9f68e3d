import type { Choice, Registry, Sides } from '@isogloss/core';

/** A record or file that was passed over. */
export interface Skipped {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

export interface ReadOptions {
  /** A reader, with its options. By default the extension picks one or, failing that, the first lines do. */
  readonly format?: Choice;
  /** The languages to take from a file of pairs, which may also be the names of its columns. */
  readonly languages?: Sides<string>;
  /** The language to take from a file of documents that has several. */
  readonly language?: string;
  /**
   * Which columns of a table, or keys of JSON Lines, hold what: `{ source: 'English', target: 'French' }`.
   * In a table without a header, give their numbers, from 1.
   */
  readonly columns?: Readonly<Record<string, string>>;
  /** A WHATWG label, such as `windows-1252`. The default is UTF-8, or what an XML or HTML file states. */
  readonly encoding?: string;
  /** Gives each document that has inline markup its `marks`. */
  readonly marks?: boolean;
  /** Gives each document its `position`, and its `language` if its crawl states one. */
  readonly provenance?: boolean;
  /** Whether a bad record ends the reading, which is the default, or is counted and passed over. */
  readonly onError?: 'stop' | 'skip';
  /** Hears of each record or file that is passed over. `createSkipList` makes one that lists them in a file. */
  readonly onSkip?: (skipped: Skipped) => void;
  /** Hears of each file before it is opened, those in a folder too, and may refuse it by throwing. */
  readonly onOpen?: (path: string) => void;
  /** Takes a sentence for the user, such as the count of what was passed over. */
  readonly note?: (message: string) => void;
  /** Where readers are looked up. The default holds the built-in ones. */
  readonly registry?: Registry;
}
