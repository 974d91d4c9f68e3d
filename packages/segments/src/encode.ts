import { bothSides, type Context, SIDES } from '@isogloss/core';
import { type LinedUp, lineUp, type SentenceJob } from './line-up.js';
import { documentOf } from './model/bitext.js';
import { shareInDoubt } from './search/doubt.js';
import { centredVectors } from './vectors/pieces.js';
import { trustIn } from './vectors/trust.js';

/** A pair of documents needs no encoder if less than this share of its beads is in doubt, and this much lined up. */
const SETTLED = { doubt: 0.01, coverage: 0.9 };

/** Gives a vector for each sentence, in a space that both languages share. */
export type Encode = (sentences: readonly string[]) => Promise<readonly Float32Array[]>;

/** Lines the job up by itself, and then again with vectors for the documents that this left in doubt. */
export async function lineUpWith(encode: Encode, job: SentenceJob, context: Context): Promise<LinedUp[]> {
  const alone = lineUp(job, context);
  const doubtful = [...alone.keys()].filter((d) => needsVectors(alone[d]));
  if (doubtful.length === 0) return alone;
  const vectors = await encode(
    doubtful.flatMap((d) => SIDES.flatMap((side) => job.layouts[side][d].pieces.map(({ text }) => text))),
  );
  let taken = 0;
  const documents = centredVectors(
    doubtful.map((d) => bothSides((side) => documentOf(job.bitext.texts[side], d))),
    doubtful.map((d) =>
      bothSides((side) => {
        const from = taken;
        taken += job.layouts[side][d].pieces.length;
        return vectors.slice(from, taken);
      }),
    ),
  );
  const trust = trustIn(
    documents,
    doubtful.map((d) => alone[d].path),
  );
  if (trust.lead === 0) {
    context.note(
      'The encoder told the pairs of sentences from others no better than chance, so it was not used for them.',
    );
    return alone;
  }
  const encoded = { documents: Object.fromEntries(doubtful.map((d, at) => [d, documents[at]])), trust };
  return lineUp({ ...job, learning: { ...job.learning, vectors: encoded } }, context);
}

function needsVectors({ layouts, path, evidence }: LinedUp): boolean {
  if (SIDES.some((side) => layouts[side].pieces.length === 0)) return false;
  return shareInDoubt(path) >= SETTLED.doubt || evidence.probability * evidence.coverage < SETTLED.coverage;
}
