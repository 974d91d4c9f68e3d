import { bothSides, type Document, SIDES, type Sides, type Tokens } from '@isogloss/core';
import { batchOf } from '../../model/embedder.js';
import { noteWrongLanguage, sampleOf } from '../../model/notes.js';
import { Scorer } from '../../model/scorer.js';
import { adapt } from '../../model/training/adapt.js';
import { findCandidates, type Searching } from '../candidates/find.js';
import type { Pool } from '../tidy/pool.js';
import type { Scored } from './scored.js';

/** Texts are foreign to a model if the odds of a word being new to its dev documents are this many times their own. */
const FOREIGN_ODDS = 3;

/**
 * Scores a job with a model. Its calibration and its hubs were measured on its dev documents, and say nothing about
 * texts of another kind: those are measured against themselves.
 */
export async function applyModel(
  model: Scorer,
  known: readonly Sides<Document>[],
  pools: Sides<Pool>,
  searching: Searching,
): Promise<Scored> {
  const documents = bothSides((side) => pools[side].documents);
  noteWrongLanguage(model, documents.source, 'source');
  const modelFits = fits(model, documents);
  const adapted = adapt(model, known);
  const { hubness, calibration, references } = adapted.data;
  const own = bothSides((side) =>
    documents[side].slice(0, Math.min(pools[side].distinct, references[side].length)),
  );
  const scorer = modelFits ? adapted : new Scorer({ ...adapted.data, references: own }, model.setting);
  return {
    candidates: await findCandidates(scorer, documents, searching),
    hubness,
    calibration: modelFits && model.data.devPairs > 0 ? calibration : { ...calibration, mateMargins: [] },
    calibratedOn: model.data.devPairs,
    modelFits,
    scorerFrom: () => model,
  };
}

/** The dev documents' words, and the share of a new document's words that would not be among them (Good–Turing). */
interface Vocabulary {
  readonly words: ReadonlySet<string>;
  readonly unseenShare: number;
}

const vocabularies = new WeakMap<readonly Document[], Vocabulary>();

function fits({ data: { references }, setting }: Scorer, documents: Sides<readonly Document[]>): boolean {
  let [unseen, expected, total] = [0, 0, 0];
  for (const side of SIDES) {
    const vocabulary =
      vocabularies.get(references[side]) ?? vocabularyOf(batchOf(references[side], side, setting).tokens);
    vocabularies.set(references[side], vocabulary);
    const { tokens } = batchOf(sampleOf(documents[side]), side, setting);
    for (const [term, count] of documentCounts(tokens).entries()) {
      total += count;
      expected += count * vocabulary.unseenShare;
      if (!vocabulary.words.has(tokens.terms[term])) unseen += count;
    }
  }
  return unseen * (total - expected) <= FOREIGN_ODDS * expected * (total - unseen);
}

function vocabularyOf(tokens: Tokens): Vocabulary {
  const counts = documentCounts(tokens);
  const once = counts.filter((count) => count === 1).length;
  return { words: new Set(tokens.terms), unseenShare: once / counts.reduce((sum, count) => sum + count, 1) };
}

/** For each term, the number of documents that hold it. */
function documentCounts({ terms, ids, offsets }: Tokens): Int32Array {
  const counts = new Int32Array(terms.length);
  for (let row = 1; row < offsets.length; row++)
    for (const term of new Set(ids.subarray(offsets[row - 1], offsets[row]))) counts[term]++;
  return counts;
}
