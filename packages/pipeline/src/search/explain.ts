import { scoreParts } from '@isogloss/alignment';
import { bothSides, type Document, type Evidence, parseOptions, type Sides, z } from '@isogloss/core';
import { sidesOf } from '../inputs/documents.js';
import type { Keys } from '../inputs/option-keys.js';
import { batchOf } from '../model/embedder.js';
import { BlankTally, noteWrongLanguage } from '../model/notes.js';
import type { Scorer } from '../model/scorer.js';
import { allRows, inRuns } from './known-pairs.js';
import { titleGains } from './titles.js';

export interface TermPair extends Sides<string> {
  readonly score: number;
}

/** One channel's share of a score, the correction for hubness, or what a title adds for a short query. */
export interface ScorePart {
  /** The signal and its channel, such as `lexicon.words`; or `hubness`, or `title`. */
  readonly name: string;
  readonly score: number;
  /** The pairs of terms that add most to it, largest first. The rest of the part is not itemised. */
  readonly terms: readonly TermPair[];
}

export interface Explanation {
  /** As `search` gives it: the sum of the parts. */
  readonly score: number;
  /** Largest first. */
  readonly parts: readonly ScorePart[];
}

export interface ExplainOptions {
  /** How many pairs of terms to list for each part. The default is 10. */
  readonly terms?: number;
}

export const EXPLAIN_KEYS: Keys<ExplainOptions> = { terms: true };

const explainOptions = z.object({ terms: z.int().min(0).default(10) });

export function explain(
  scorer: Scorer,
  pairs: readonly Sides<Document>[],
  options: ExplainOptions,
): Explanation[] {
  const { setting, channels, labels } = scorer;
  const { terms } = parseOptions(explainOptions, options, 'explanation');
  noteWrongLanguage(scorer, sidesOf(pairs).target, 'target');
  const blanks = new BlankTally(scorer);
  const explanations = [...inRuns(pairs)].flatMap((run) => {
    const documents = sidesOf(run);
    const batches = bothSides((side) => batchOf(documents[side], side, setting));
    const { source, target } = bothSides((side) => ({
      ...scorer.embedBatch(batches[side], side),
      rows: allRows(run.length),
    }));
    blanks.add(source.vectors, 'source');
    blanks.add(target.vectors, 'target');
    const scores = scoreParts(channels, source, target, setting.context);
    const penalties = scorer.penalties(target.vectors, 'target');
    const wholes = run.map((_, p) => scores.reduce((sum, part) => sum + part[p], 0));
    const gains = titleGains(scorer, run, wholes);
    // Two signals may give their channels one name, so evidence is kept with the signal that it came from.
    const evidence = scorer.signals.flatMap(({ fitted, weights }) => {
      const found = terms > 0 ? fitted.explain?.(batches, setting.context) : undefined;
      return weights.filter((weight) => weight > 0).map(() => found);
    });
    return run.map((_, p): Explanation => {
      const parts = channels.map(({ name, weight }, c) => ({
        name: labels[c],
        score: scores[c][p],
        terms: strongest(evidence[c]?.[p] ?? [], name, weight).slice(0, terms),
      }));
      if (gains[p] > 0) parts.push({ name: 'title', score: gains[p], terms: [] });
      if (scorer.data.hubness.strength > 0) parts.push({ name: 'hubness', score: -penalties[p], terms: [] });
      return {
        score: parts.reduce((sum, { score }) => sum + score, 0),
        parts: parts.sort((a, b) => b.score - a.score),
      };
    });
  });
  blanks.note();
  return explanations;
}

function strongest(evidence: readonly Evidence[], name: string, weight: number): TermPair[] {
  return evidence
    .filter(({ channel }) => channel === name)
    .map(({ source, target, score }) => ({ source, target, score: weight * score }))
    .sort((a, b) => b.score - a.score);
}
