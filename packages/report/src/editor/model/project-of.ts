import { bothSides, type Document, IsoglossError, type Side, type Sides } from '@isogloss/core';
import type { Review } from '../../review/review.js';
import { type DocumentPair, keyOf, type Project } from './project.js';

const MOST_DOCUMENTS = 200_000;
/** More would make the list of rows taller than Firefox can scroll. */
const MOST_ROWS = 300_000;

/** An aligner's result as work to begin on, with each document once. */
export function projectOf(review: Review): Project {
  const { languages, pairs, sentences = [], decisions = [] } = review;
  const documents = documentsOf(review);
  refuseAbove(MOST_DOCUMENTS, documents.source.length + documents.target.length, 'documents');
  refuseAbove(MOST_ROWS, sentences.length, 'rows of sentences');
  const positions = bothSides((side) => new Map(documents[side].map(({ id }, at) => [id, at])));
  const positionOf = (side: Side, id: string): number => {
    const position = positions[side].get(id);
    if (position !== undefined) return position;
    throw new IsoglossError('input', `The review names the ${side} "${id}", which it does not have.`, {
      remedy: 'List that document among the unmatched ones.',
    });
  };
  const locate = (ids: Sides<string>): DocumentPair => bothSides((side) => positionOf(side, ids[side]));
  const rows = sentences.map(({ ids, source, target, score, doubt, cells }) => ({
    pair: keyOf(locate(ids)),
    source,
    target,
    score,
    doubt,
    cells,
  }));
  return {
    name: review.name ?? 'Review',
    languages,
    notes: review.notes ?? [],
    documents: bothSides((side) => documents[side].map(({ id, text }) => ({ id, text }))),
    candidates: pairs.map((pair) =>
      [pair, ...(pair.runnersUp ?? [])].map(({ target, score, evidence = [] }) => ({
        ...locate({ source: pair.source.id, target: target.id }),
        score,
        evidence: evidence.map((words) => [words.source, words.target] as const),
      })),
    ),
    decisions: Object.fromEntries(decisions.map((decided) => [keyOf(locate(decided)), decided.decision])),
    threshold: review.threshold ?? 0.5,
    sentenceThreshold: review.sentenceThreshold ?? 0.5,
    aligned: [...new Set(rows.map(({ pair }) => pair))],
    rows,
  };
}

/** In order of id, so that a document's position does not depend on the result. */
function documentsOf({ pairs, unmatched }: Review): Sides<Document[]> {
  const runnersUp = pairs.flatMap((pair) => pair.runnersUp ?? []).map(({ target }) => target);
  return bothSides((side) => {
    const all = [
      pairs.map((pair) => pair[side]),
      unmatched?.[side] ?? [],
      side === 'target' ? runnersUp : [],
    ];
    const byId = new Map(all.flat().map((document) => [document.id, document]));
    return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  });
}

function refuseAbove(most: number, count: number, what: string): void {
  if (count <= most) return;
  throw new IsoglossError('limit', `A review page holds up to ${most} ${what}, and these are ${count}.`, {
    remedy: 'Review a part of the job at a time.',
  });
}
