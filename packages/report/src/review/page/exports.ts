import type { PagePair } from '../page-data.js';
import type { Job } from './job.js';

// Both files are JSON Lines, which holds any id exactly, and lets the files of several reviewers be joined.

export function decisionsFile(job: Job): string {
  return job.decisions
    .all()
    .map((pair) => lineOf(job, pair, { decision: pair.decision }))
    .join('');
}

export function pairsFile(job: Job): string {
  return job
    .result()
    .map((pair) => lineOf(job, pair, { score: Number(pair.score.toFixed(6)) }))
    .join('');
}

function lineOf({ data: { documents } }: Job, { source, target }: PagePair, rest: object): string {
  return `${JSON.stringify({ source_id: documents.source[source].id, target_id: documents.target[target].id, ...rest })}\n`;
}
