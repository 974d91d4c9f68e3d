import type { Document, Sides } from '@isogloss/core';
import type { Explanation, TermPair } from '../../search/explain.js';
import { inRuns } from '../../search/known-pairs.js';
import { type Model, scorerOf } from '../model.js';

const WORDS_PER_PAIR = 8;
/** A pair of words that adds less than this share of what the strongest adds is not worth a mark. */
const LEAST_SHARE = 0.05;

/** For each pair of documents, the pairs of words that add most to its score, with each word once. */
export async function evidenceFor(
  model: Model,
  pairs: readonly Sides<Document>[],
): Promise<Sides<string>[][]> {
  const { context } = scorerOf(model).setting;
  const evidence: Sides<string>[][] = [];
  for (const run of inRuns(pairs)) {
    evidence.push(...(await model.explain(run, { terms: 2 * WORDS_PER_PAIR })).map(strongestWords));
    context.progress('Marking evidence', evidence.length, pairs.length);
  }
  return evidence;
}

function strongestWords({ parts }: Explanation): Sides<string>[] {
  const totals = new Map<string, TermPair>();
  for (const term of parts.flatMap(({ terms }) => terms)) {
    const key = `${term.source}\n${term.target}`;
    totals.set(key, { ...term, score: term.score + (totals.get(key)?.score ?? 0) });
  }
  const ranked = [...totals.values()].sort((a, b) => b.score - a.score);
  const chosen: Sides<string>[] = [];
  for (const { source, target, score } of ranked) {
    if (chosen.length === WORDS_PER_PAIR || score <= LEAST_SHARE * ranked[0].score) break;
    if (chosen.every((other) => other.source !== source && other.target !== target))
      chosen.push({ source, target });
  }
  return chosen;
}
