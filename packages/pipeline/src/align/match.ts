import { assign, CANDIDATES_PER_SOURCE, recentre } from '@isogloss/alignment';
import { bothSides, type Document, SIDES, type Sides } from '@isogloss/core';
import { noteBlanks, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { type AlignmentJob, leftOver, type Match, matchesOf } from './alignment.js';
import { findCandidatesInBlocks } from './candidates/blocks.js';
import { findCandidates } from './candidates/candidates.js';

/** The best one-to-one pairs among a job's open documents, whatever their probability. */
export async function matchOpen(scorer: Scorer, job: AlignmentJob): Promise<Match[]> {
  const empty = SIDES.find((side) => job.documents[side].length === 0);
  if (empty !== undefined)
    scorer.setting.context.note(`There are no ${empty} documents, so there are no pairs.`);
  noteWrongLanguage(scorer, job.open.source, 'source');
  const first = await matchOnce(scorer, job.open, job);
  for (const side of SIDES) noteBlanks(scorer, job.open[side].length - first.usable[side].length, side);
  return job.allPaired ? pairTheRest(scorer, first.usable, first.matches, job) : first.matches;
}

/** Documents whose candidates were all taken are paired among themselves. Such a pair is a guess, and scores 0. */
export async function pairTheRest(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  found: readonly Match[],
  job: AlignmentJob,
): Promise<Match[]> {
  const matches = [...found];
  for (let run = Number.POSITIVE_INFINITY; ; ) {
    const rest = leftOver(documents, matches);
    const [smaller, before] = [Math.min(rest.source.length, rest.target.length), matches.length];
    for (let from = 0; from < smaller; from += run) {
      const { matches: more } = await matchOnce(
        scorer,
        bothSides((side) => rest[side].slice(from, from + run)),
        job,
      );
      for (const match of more) matches.push({ ...match, score: 0, runnersUp: [] });
    }
    if (matches.length === before) return matches;
    // Copies of one text all want the same few targets. In runs of that many, each gets one at once.
    if (matches.length - before < smaller / 4) run = CANDIDATES_PER_SOURCE;
  }
}

export async function matchOnce(
  scorer: Scorer,
  documents: Sides<readonly Document[]>,
  { allPaired, exact, executor, review }: AlignmentJob,
): Promise<{ matches: Match[]; usable: Sides<readonly Document[]> }> {
  if (SIDES.some((side) => documents[side].length === 0)) return { matches: [], usable: documents };
  const candidates = await (executor === undefined
    ? findCandidates(scorer, documents, exact)
    : findCandidatesInBlocks(scorer, documents, exact, executor));
  const { hubness, calibration, devPairs, method } = scorer.data;
  const assignment = assign(candidates, {
    hubness,
    // With no dev pairs, nothing is known of where mates lie to recentre by.
    calibration: devPairs > 0 ? recentre(calibration, candidates, hubness) : calibration,
    calibratedOn: devPairs > 0 && method.hubness ? devPairs : undefined,
    matcher: scorer.setting.registry.create('matcher', 'flow'),
    allPaired,
    isForbidden: (source, target) => review.isRejected(documents.source[source], documents.target[target]),
  });
  return {
    matches: matchesOf(assignment, documents),
    usable: bothSides((side) => documents[side].filter((_, row) => !candidates.blanks[side][row])),
  };
}
