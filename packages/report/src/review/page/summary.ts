import { byId, element } from './dom.js';
import { type Job, VIEWS } from './job.js';
import { counted, twoPlaces } from './text.js';

const BINS = 20;

/** Shows the histogram, what the threshold lets through, and the counts. */
export function showSummary(job: Job): void {
  const decided = job.decisions.all();
  const accepted = decided.filter(({ decision }) => decision === 'accept').length;
  const result = job.result();
  const wrong = Math.round(result.reduce((sum, { score }) => sum + 1 - score, 0));
  byId('tally').textContent =
    `${accepted.toLocaleString('en')} accepted · ${(decided.length - accepted).toLocaleString('en')} rejected`;
  byId('yield').textContent =
    `Keeps ${counted(result.length, 'pair')}; the model expects ${counted(wrong, 'error')}.`;
  byId('threshold-value').textContent = byId('threshold').ariaValueText = twoPlaces(job.threshold);
  byId<HTMLInputElement>('threshold').valueAsNumber = job.threshold;
  for (const view of VIEWS) byId(`count-${view}`).textContent = job.rowsOf(view).length.toLocaleString('en');
  byId('histogram').replaceChildren(...barsOf(job));
}

function barsOf({ proposals, threshold }: Job): HTMLElement[] {
  const counts = new Array<number>(BINS).fill(0);
  for (const { score } of proposals) counts[Math.min(BINS - 1, Math.floor(score * BINS))]++;
  const most = Math.max(1, ...counts);
  return counts.map((count, bin) =>
    element('div', {
      title: `${twoPlaces(bin / BINS)}–${twoPlaces((bin + 1) / BINS)}: ${counted(count, 'pair')}`,
      // Most pairs are sure, and on a linear scale their bar would flatten the doubtful ones.
      '--height': `${100 * Math.sqrt(count / most)}%`,
      '--below': `${100 * (threshold * BINS - bin)}%`,
    }),
  );
}
