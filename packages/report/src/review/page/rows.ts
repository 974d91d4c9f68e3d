import type { Side } from '@isogloss/core';
import type { Standing } from './decisions.js';
import { element } from './dom.js';
import { isPair, type Job, type Row } from './job.js';
import { directionOf, openingOf, twoPlaces } from './text.js';

const LABELS: Record<Standing, string> = { accept: 'accepted', reject: 'rejected', taken: 'taken', open: '' };

/** A row of the list: a pair's score and standing beside its two openings, or one document with its id. */
export function listRow(job: Job, row: Row): HTMLElement {
  if (isPair(row)) {
    return element(
      'div',
      {},
      scoreOf(job, row),
      standingOf(job, row),
      opening(job, 'source', row.source),
      opening(job, 'target', row.target),
    );
  }
  const side = row.source === undefined ? 'target' : 'source';
  const position = row[side] as number;
  return element(
    'div',
    {},
    element('span', { class: 'score line' }, job.data.languages[side]),
    element('small'),
    opening(job, side, position),
    element('bdi', { class: 'line' }, job.data.documents[side][position].id),
  );
}

export function scoreOf(job: Job, row: Row): HTMLElement {
  const candidate = job.candidateAt(row);
  return element('span', { class: 'score' }, candidate === undefined ? '–' : twoPlaces(candidate.score));
}

export function standingOf(job: Job, row: Required<Row>): HTMLElement {
  const standing = job.decisions.standingOf(row);
  return element('small', { class: standing }, LABELS[standing]);
}

export function opening({ data }: Job, side: Side, position: number): HTMLElement {
  const { text } = data.documents[side][position];
  return element(
    'span',
    { class: 'line', lang: data.languages[side], dir: directionOf(text) },
    openingOf(text) || '(empty)',
  );
}
