import { bothSides, type Document, hashText, IsoglossError, type Side, type Sides } from '@isogloss/core';
import type { PageData, PageDocument } from './page-data.js';
import type { Review } from './review.js';

const MOST_DOCUMENTS = 200_000;
const CHARACTERS_PER_PAGE = 30_000_000;
const CHARACTERS_PER_DOCUMENT = 20_000;

export function pack(review: Review): PageData {
  const { languages, pairs, threshold = 0.5 } = review;
  const documents = documentsOf(review);
  const positions = bothSides((side) => new Map(documents[side].map(({ id }, at) => [id, at])));
  const locate = (side: Side, id: string): number => {
    const position = positions[side].get(id);
    if (position !== undefined) return position;
    throw new IsoglossError(
      'input',
      `A decision names the ${side} "${id}", which the review does not have.`,
      {
        remedy: 'List that document among the unmatched ones.',
      },
    );
  };
  const decisions = (review.decisions ?? []).map((decided) => ({
    ...bothSides((side) => locate(side, decided[side])),
    decision: decided.decision,
  }));
  const limit = lengthLimit([...documents.source, ...documents.target]);
  return {
    key: keyOf(documents, decisions),
    languages,
    threshold,
    documents: bothSides((side) => documents[side].map((document) => shortened(document, limit))),
    candidates: pairs.map((pair) =>
      [pair, ...(pair.runnersUp ?? [])].map(({ target, score, evidence = [] }) => ({
        source: locate('source', pair.source.id),
        target: locate('target', target.id),
        score,
        evidence: evidence.map((words) => [words.source, words.target] as const),
      })),
    ),
    decisions,
  };
}

/** Each document once, in order of id, so that its position does not depend on the result. */
function documentsOf({ pairs, unmatched }: Review): Sides<Document[]> {
  const runnersUp = pairs.flatMap((pair) => pair.runnersUp ?? []).map(({ target }) => target);
  const documents = bothSides((side) => {
    const all = [
      pairs.map((pair) => pair[side]),
      unmatched?.[side] ?? [],
      side === 'target' ? runnersUp : [],
    ];
    const byId = new Map(all.flat().map((document) => [document.id, document]));
    return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  });
  const count = documents.source.length + documents.target.length;
  if (count <= MOST_DOCUMENTS) return documents;
  throw new IsoglossError(
    'limit',
    `A review page holds up to ${MOST_DOCUMENTS} documents, and these are ${count}.`,
    {
      remedy: 'Review a part of the job at a time.',
    },
  );
}

/** The greatest length that lets all texts fit in a page. Short texts leave their share to the long ones. */
function lengthLimit(documents: readonly Document[]): number {
  const lengths = Int32Array.from(documents, ({ text }) => text.length).sort();
  let room = CHARACTERS_PER_PAGE;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - at));
    if (length > share) return Math.min(share, CHARACTERS_PER_DOCUMENT);
    room -= length;
  }
  return CHARACTERS_PER_DOCUMENT;
}

function shortened({ id, text }: Document, limit: number): PageDocument {
  const kept = text.length <= limit ? text : text.slice(0, limit).replace(/\p{Surrogate}$/u, '');
  return { id, text: kept, omitted: text.length - kept.length };
}

function keyOf(documents: Sides<readonly Document[]>, decisions: PageData['decisions']): string {
  const contents = bothSides((side) => documents[side].map(({ id, text }) => [id, hashText(text)]));
  const all = JSON.stringify([contents, decisions]);
  return [1, 2].map((seed) => hashText(all, seed).toString(36)).join('-');
}
