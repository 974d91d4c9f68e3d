import { bothSides, SIDES } from '@isogloss/core';
import { contentKey, sortByKey } from '../inputs/documents.js';
import { counted } from '../model/notes.js';
import { Scorer } from '../model/scorer.js';
import { type AlignJob, alignJob, type Outcome } from './align.js';
import { leftOver } from './alignment.js';

/** A pair of translations with this probability has nothing to gain from an encoder. */
const SETTLED = 0.99;
/** This many settled pairs are encoded all the same, since they show how far to trust the encoder. */
const EXAMPLES = 100;
/** Aligning costs by the document and encoding by the character, so with shorter documents a first try saves nothing. */
const LEAST_MEAN_CHARACTERS = 500;

/** `alignJob`, which where it can tries without the encoder first, and spends that on the documents left in doubt. */
export async function alignSparingly(job: AlignJob): Promise<Outcome> {
  const { documents, learner, review } = job;
  const { encoder, context } = learner.setting;
  const all = SIDES.flatMap((side) => documents[side]);
  const characters = all.reduce((sum, { text }) => sum + text.length, 0);
  if (encoder === undefined || learner instanceof Scorer || characters < LEAST_MEAN_CHARACTERS * all.length)
    return alignJob(job);

  const said = new Set<string>();
  const note = (message: string): void => {
    if (!said.has(message)) context.note(message);
    said.add(message);
  };
  const setting = { ...learner.setting, context: { ...context, note } };
  const aided = { ...job, learner: { ...learner, setting } };
  const first = await alignJob({
    ...job,
    learner: { ...learner, setting: { ...setting, encoder: undefined } },
  });
  const settled =
    first.conclusion.kind === 'translations' ? first.found.filter(({ score }) => score >= SETTLED) : [];
  const open = leftOver(documents, settled);
  const isDone = SIDES.some((side) => open[side].length === 0);
  if (!isDone && settled.length <= 2 * EXAMPLES) return alignJob(aided);

  note(`${counted(settled.length, 'pair')} of documents needed no encoder.`);
  if (isDone) return first;
  const examples = sortByKey(settled, ({ source }) => contentKey(source)).slice(0, EXAMPLES);
  const second = await alignJob({
    ...aided,
    documents: bothSides((side) => [...open[side], ...examples.map((pair) => pair[side])]),
    review: { ...review, accepted: [] },
  });
  const isOpen = bothSides((side) => new Set(open[side]));
  const more = second.found.filter((pair) => SIDES.every((side) => isOpen[side].has(pair[side])));
  return { ...first, found: [...settled, ...more] };
}
