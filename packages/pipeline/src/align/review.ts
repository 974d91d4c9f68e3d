import { bothSides, type Document, IsoglossError, type Link, SIDES, type Sides } from '@isogloss/core';
import { counted } from '../model/notes.js';

const ACCEPTING = new Set(['', 'accept', 'accepted', 'yes', 'y', 'true', '1', 'ok']);
const REJECTING = new Set(['reject', 'rejected', 'no', 'n', 'false', '0']);

/** A reviewer's decisions, as documents of the job. */
export interface Review {
  readonly accepted: readonly Sides<Document>[];
  isRejected(source: Document, target: Document): boolean;
  /** The rejected pairs that name a document which the job lacks. They rule nothing out. */
  readonly ignored: readonly Link[];
}

/** Of two decisions on one pair the later holds, so that the files of several rounds can be joined. */
export function resolveReview(links: readonly Link[], documents: Sides<readonly Document[]>): Review {
  const byId = bothSides(
    (side) => new Map(links.length === 0 ? [] : documents[side].map((document) => [document.id, document])),
  );
  const keyOf = (source: string, target: string): string => JSON.stringify([source, target]);
  const latest = new Map(links.map((link) => [keyOf(link.source, link.target), link]));
  const accepted: Sides<Document>[] = [];
  const rejected = new Set<string>();
  const ignored: Link[] = [];
  for (const [key, link] of latest) {
    if (!isAccepted(link)) {
      if (SIDES.every((side) => byId[side].has(link[side]))) rejected.add(key);
      else ignored.push(link);
      continue;
    }
    const pair = bothSides((side) => {
      const document = byId[side].get(link[side]);
      if (document !== undefined) return document;
      throw new IsoglossError(
        'input',
        `An accepted pair names the ${side} "${link[side]}", and no ${side} has that id.`,
        {
          remedy: 'Give the documents that the review was made from, in the same roles.',
        },
      );
    });
    accepted.push(pair);
  }
  rejectDoubleUse(accepted);
  return {
    accepted,
    ignored,
    isRejected: (source, target) => rejected.size > 0 && rejected.has(keyOf(source.id, target.id)),
  };
}

export function noteIgnored({ ignored }: Review, note: (message: string) => void): void {
  if (ignored.length === 0) return;
  const [{ source, target }] = ignored;
  note(
    `Ignored ${counted(ignored.length, 'rejected pair')} with a document that is not here, such as "${source}" and "${target}".`,
  );
}

function isAccepted({ source, target, decision = '' }: Link): boolean {
  const word = decision.trim().toLowerCase();
  if (ACCEPTING.has(word) || REJECTING.has(word)) return ACCEPTING.has(word);
  throw new IsoglossError('input', `The decision on "${source}" and "${target}" is "${decision}".`, {
    remedy: 'Write "accept" or "reject".',
  });
}

function rejectDoubleUse(accepted: readonly Sides<Document>[]): void {
  for (const side of SIDES) {
    const used = new Set<Document>();
    for (const { [side]: document } of accepted) {
      if (used.has(document)) {
        throw new IsoglossError('input', `The ${side} "${document.id}" is in two accepted pairs.`, {
          remedy: 'A document has one mate at most: reject one of them.',
        });
      }
      used.add(document);
    }
  }
}
