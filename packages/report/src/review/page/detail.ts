import type { Side } from '@isogloss/core';
import type { Candidate } from '../page-data.js';
import type { Standing } from './decisions.js';
import { byId, element } from './dom.js';
import { isPair, type Job, type Row } from './job.js';
import { markWords } from './marks.js';
import { opening, scoreOf, standingOf } from './rows.js';
import { counted, directionOf, twoPlaces } from './text.js';

/** Steps of the golden angle keep the colours of the strongest words far apart. */
const hueOf = (word: number): number => (95 + 137.5 * word) % 360;

const STANDINGS: Record<Exclude<Standing, 'open'>, string> = {
  accept: 'Accepted',
  reject: 'Rejected',
  taken: 'One of these is in another accepted pair',
};

/** Shows a pair side by side, with its evidence and its source's other candidates. */
export function showDetail(job: Job, row: Row, onCandidate: (rank: number) => void): void {
  const candidate = job.candidateAt(row);
  const evidence = candidate?.evidence ?? [];
  showVerdict(job, row, candidate);
  showDocument(job, 'source', row.source, evidence);
  showDocument(job, 'target', row.target, evidence);
  byId('evidence-section').hidden = evidence.length === 0;
  byId('evidence').replaceChildren(
    ...evidence.map(([source, target], word) => {
      const { languages } = job.data;
      const words = [
        element('bdi', { lang: languages.source }, source),
        ' ↔ ',
        element('bdi', { lang: languages.target }, target),
      ];
      return element('li', { '--hue': hueOf(word) }, ...words);
    }),
  );
  showCandidates(job, row, onCandidate);
}

function showVerdict(job: Job, row: Row, candidate: Candidate | undefined): void {
  const standing = isPair(row) ? job.decisions.standingOf(row) : undefined;
  byId('probability').textContent = candidate === undefined ? '' : twoPlaces(candidate.score);
  byId('standing').className = standing ?? '';
  byId('standing').textContent =
    standing === undefined || standing === 'open' ? describeOpen(job, row, candidate) : STANDINGS[standing];
  // A button that is really disabled would drop the keyboard's focus.
  byId('accept').ariaDisabled = byId('reject').ariaDisabled = String(standing === undefined);
  byId('clear').ariaDisabled = String(standing !== 'accept' && standing !== 'reject');
  byId('undo').ariaDisabled = String(!job.decisions.canUndo);
}

function describeOpen(job: Job, row: Row, candidate: Candidate | undefined): string {
  if (!isPair(row)) return 'Unmatched';
  if (candidate === undefined) return 'Your own pairing';
  if (candidate !== job.candidatesOf(row)[0]) return 'A runner-up';
  return candidate.score >= job.threshold ? 'Proposed' : 'Proposed, but below the threshold';
}

function showDocument(
  { data }: Job,
  side: Side,
  position: number | undefined,
  evidence: Candidate['evidence'],
): void {
  const lang = data.languages[side];
  const heading = element('h2', { class: 'line' }, element('b', { class: 'language' }, lang));
  byId(side).replaceChildren(heading);
  if (position === undefined) {
    byId(side).append(element('p', {}, `To make a pair, pick a document in ${lang} from the list.`));
    return;
  }
  const { id, text, omitted } = data.documents[side][position];
  heading.append(element('bdi', { title: id }, id));
  const words = evidence.map(([source, target]) => ({ source, target })[side]);
  const stretches = markWords(text, words).map(({ text, word }) =>
    word === undefined
      ? text
      : element('mark', { '--hue': hueOf(word), title: evidence[word].join(' ↔ ') }, text),
  );
  byId(side).append(
    element('div', { class: 'text', lang, dir: directionOf(text), tabindex: 0 }, ...stretches),
  );
  if (omitted > 0) byId(side).append(element('p', {}, `${counted(omitted, 'more character')} not shown`));
}

function showCandidates(job: Job, row: Row, onCandidate: (rank: number) => void): void {
  const box = byId('candidates');
  const hadFocus = box.contains(document.activeElement);
  const buttons = job.candidatesOf(row).map((candidate, rank) => {
    const button = element(
      'button',
      { type: 'button', 'aria-pressed': candidate.target === row.target, 'aria-keyshortcuts': rank + 1 },
      element('kbd', {}, String(rank + 1)),
      scoreOf(job, candidate),
      opening(job, 'target', candidate.target),
      standingOf(job, candidate),
      element('bdi', { class: 'line' }, job.data.documents.target[candidate.target].id),
    );
    button.addEventListener('click', () => onCandidate(rank));
    return button;
  });
  box.replaceChildren(...buttons);
  byId('candidates-section').hidden = buttons.length === 0;
  if (hadFocus) (buttons.find(({ ariaPressed }) => ariaPressed === 'true') ?? byId('list')).focus();
}
