import type { PageData } from '../page-data.js';
import type { Verdict } from '../review.js';
import { Cursor } from './cursor.js';
import { showDetail } from './detail.js';
import { byId, download, element } from './dom.js';
import { decisionsFile, pairsFile } from './exports.js';
import { isPair, Job, VIEWS, type View } from './job.js';
import { listenToKeys } from './keys.js';
import { listRow } from './rows.js';
import { Saved } from './saved.js';
import { showSummary } from './summary.js';
import { counted } from './text.js';
import { VirtualList } from './virtual-list.js';

const data: PageData = JSON.parse(byId('data').textContent);
const saved = new Saved(data.key, () => {
  byId('unsaved').hidden = false;
});
const job = new Job(data, saved);
const cursor = new Cursor(job);
const list = new VirtualList(byId('list'), (position) => listRow(job, cursor.rows[position]), moveTo);
const filter = byId<HTMLInputElement>('filter');
const slider = byId<HTMLInputElement>('threshold');
/** Saved with the threshold that it replaces, so that a page made with another one starts there. */
const thresholdEntry = `threshold ${data.threshold}`;

function say(message: string): void {
  byId('message').textContent = message;
}

function showCursor(): void {
  const isEmpty = (cursor.shown.source ?? cursor.shown.target) === undefined;
  byId('empty').hidden = !isEmpty;
  byId('detail').hidden = isEmpty;
  list.show(cursor.rows.length, cursor.position);
  showDetail(job, cursor.shown, showCandidate);
}

function showAll(): void {
  showSummary(job);
  showCursor();
}

function open(view: View): void {
  byId<HTMLInputElement>(`view-${view}`).checked = true;
  cursor.open(view, filter.value);
  showAll();
}

function moveTo(position: number): void {
  cursor.moveTo(position);
  showCursor();
}

function showCandidate(rank: number): void {
  cursor.showCandidate(rank);
  showCursor();
}

function decide(verdict?: Verdict): void {
  const { shown } = cursor;
  if (!isPair(shown)) return;
  const replaced = job.decisions.decide(shown, verdict);
  const ids = `${data.documents.source[shown.source].id} ↔ ${data.documents.target[shown.target].id}`;
  const sentences = [
    `${verdict === undefined ? 'Cleared' : { accept: 'Accepted', reject: 'Rejected' }[verdict]} ${ids}.`,
  ];
  if (replaced > 0)
    sentences.push(`That rejects ${counted(replaced, 'accepted pair')} with one of these documents.`);
  if (verdict !== undefined && cursor.view !== 'Unmatched' && !cursor.advance())
    sentences.push('No undecided pair follows in this list.');
  say(sentences.join(' '));
  showAll();
}

function undo(): void {
  const pair = job.decisions.undo();
  if (pair !== undefined) cursor.returnTo(pair);
  say(pair === undefined ? 'There is nothing to undo.' : 'Undone.');
  showAll();
}

function exportDecisions(): void {
  const { length } = job.decisions.all();
  if (length > 0) download('reviewed.jsonl', decisionsFile(job));
  say(
    length > 0
      ? `Exported ${counted(length, 'decision')}. Align again with --pairs reviewed.jsonl.`
      : 'There is no decision to export yet.',
  );
}

function exportPairs(): void {
  download('pairs.jsonl', pairsFile(job));
  say(`Exported ${counted(job.result().length, 'pair')} as pairs.jsonl.`);
}

function setThreshold(threshold: number): void {
  job.threshold = Math.max(0, Math.min(1, Math.round(100 * threshold) / 100));
  saved.set(thresholdEntry, String(job.threshold));
  if (cursor.view === 'Doubtful' || cursor.view === 'Decided') showAll();
  else open(cursor.view);
}

for (const view of VIEWS) {
  const radio = element('input', { type: 'radio', name: 'view', id: `view-${view}` });
  radio.addEventListener('change', () => open(view));
  byId('views').append(element('label', {}, radio, element('b', { id: `count-${view}` }), view));
}

const buttons: [id: string, key: string | undefined, action: () => void][] = [
  ['accept', 'a', () => decide('accept')],
  ['reject', 'r', () => decide('reject')],
  ['clear', 'c', () => decide()],
  ['undo', 'u', undo],
  ['export-decisions', 'e', exportDecisions],
  ['export-pairs', undefined, exportPairs],
];
for (const [id, , action] of buttons) byId(id).addEventListener('click', action);

const step = (rows: number): void => moveTo(cursor.position + rows);
listenToKeys({
  moves: new Map([
    ['j', () => step(1)],
    ['k', () => step(-1)],
    ['ArrowDown', () => step(1)],
    ['ArrowUp', () => step(-1)],
    ['PageDown', () => step(list.rowsInSight)],
    ['PageUp', () => step(-list.rowsInSight)],
    ['Home', () => moveTo(0)],
    ['End', () => moveTo(cursor.rows.length)],
  ]),
  commands: new Map([
    ...buttons.flatMap(([, key, action]) => (key === undefined ? [] : [[key, action] as const])),
    ...[0, 1, 2, 3].map((rank) => [String(rank + 1), () => showCandidate(rank)] as const),
    ['v', () => open(VIEWS[(VIEWS.indexOf(cursor.view) + 1) % VIEWS.length])],
    ['/', () => filter.select()],
  ]),
});

slider.addEventListener('input', () => setThreshold(slider.valueAsNumber));
filter.addEventListener('input', () => open(cursor.view));
filter.addEventListener('keydown', ({ key, isComposing }) => {
  if (!isComposing && (key === 'Enter' || key === 'Escape')) byId('list').focus();
});
addEventListener('storage', ({ key }) => {
  if (!key?.includes(data.key)) return;
  job.decisions.load();
  showAll();
});
addEventListener('beforeunload', (event) => {
  if (!byId('unsaved').hidden && job.decisions.canUndo) event.preventDefault();
});

byId('languages').textContent = `${data.languages.source} ↔ ${data.languages.target}`;
job.threshold = Number(saved.entries().get(thresholdEntry) ?? data.threshold);
open(VIEWS.find((view) => job.rowsOf(view).length > 0) ?? 'Doubtful');
byId('list').focus({ preventScroll: true });
