import type { Document, Sides } from '@isogloss/core';
import type { Review } from '@isogloss/report';
import type { OnProgress, SentenceTools } from '@isogloss/report/editor';

interface Read {
  /** Its path, from the folder that was dropped. */
  readonly id: string;
  readonly notes: readonly string[];
}

export interface ReadDocument extends Read, Document {
  readonly kind: 'document';
  /** '' where it cannot be told. */
  readonly language: string;
  readonly isSure: boolean;
}

export interface ReadMemory extends Read {
  readonly kind: 'memory';
  /** As it states them or, failing that, as its texts seem. */
  readonly languages: Sides<string>;
  readonly units: number;
  /** It is read again once the languages are chosen. */
  readonly content: Blob;
}

export interface Unread extends Read {
  readonly kind: 'unread';
  readonly reason: string;
}

export type Item = ReadDocument | ReadMemory | Unread;

export interface Job {
  readonly languages: Sides<string>;
  readonly documents: Sides<readonly Document[]>;
  readonly memories: readonly ReadMemory[];
}

/** What the app's worker does. */
export interface AppTools extends SentenceTools {
  read(name: string, content: Blob): Promise<Item[]>;
  run(job: Job, onProgress: OnProgress): Promise<Review>;
}
