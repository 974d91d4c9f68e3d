import { bothSides, type Document, hashText, IsoglossError, SIDES, type Sides } from '@isogloss/core';
import { Scorer } from '../model/scorer.js';
import { type AlignJob, alignJob, type Outcome, withContext } from './align.js';

/** Whole groups join the sample until one side has this many documents, so that no page loses its mate. */
const SAMPLE_DOCUMENTS = 1000;

/** The first groups that have both languages, as many as a model is learnt on. */
export function sampleGroups<Group extends Sides<readonly Document[]>>(groups: Iterable<Group>): Group[] {
  const sample: Group[] = [];
  const sizes = { source: 0, target: 0 };
  for (const group of groups) {
    if (SIDES.some((side) => group[side].length === 0)) continue;
    sample.push(group);
    for (const side of SIDES) sizes[side] += group[side].length;
    if (Math.max(sizes.source, sizes.target) >= SAMPLE_DOCUMENTS) break;
  }
  return sample;
}

export function spansGroups(ids: Sides<string>, groups: Sides<string | undefined>): IsoglossError {
  return new IsoglossError(
    'input',
    `The accepted pair "${ids.source}" and "${ids.target}" spans the groups "${groups.source}" and "${groups.target}".`,
    { remedy: 'Leave it out of the review, or group so that its documents meet.' },
  );
}

/** Aligns each group by itself, with the model that was given or that a sample of the groups teaches. */
export async function alignWithinGroups(job: AlignJob): Promise<Outcome> {
  const { documents, review, learner } = job;
  const { context } = learner.setting;
  const astray = review.accepted.find(({ source, target }) => source.group !== target.group);
  if (astray !== undefined)
    throw spansGroups(
      bothSides((side) => astray[side].id),
      bothSides((side) => astray[side].group),
    );
  const groups = groupsOf(documents, context.seed);
  const quiet = { ...context, note: () => {} };
  const alignAmong = (
    members: readonly Sides<readonly Document[]>[],
    by: AlignJob['learner'],
  ): Promise<Outcome> => {
    const among = bothSides((side) => members.flatMap((group) => group[side]));
    const sources = new Set(among.source);
    const accepted = review.accepted.filter(({ source }) => sources.has(source));
    return alignJob({
      ...job,
      documents: among,
      review: { ...review, accepted },
      learner: by,
      withoutHosts: true,
    });
  };
  const scorer =
    learner instanceof Scorer ? learner : (await alignAmong(sampleGroups(groups), learner)).scorer();
  const outcomes: Outcome[] = [];
  for (const group of groups) {
    context.progress('Aligning groups', outcomes.length, groups.length);
    outcomes.push(await alignAmong([group], withContext(scorer ?? learner, quiet)));
  }
  const sizes = groups.map(({ source, target }) => Math.min(source.length, target.length));
  const shareOf = (part: (outcome: Outcome['conclusion']) => number | boolean): number =>
    outcomes.reduce((sum, { conclusion }, g) => sum + sizes[g] * Number(part(conclusion)), 0) /
    Math.max(
      1,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  const lead = shareOf(({ kind }) => kind === 'translations') - shareOf(({ kind }) => kind === 'comparable');
  return {
    found: outcomes.flatMap(({ found }) => found),
    duplicates: outcomes.flatMap(({ duplicates }) => duplicates),
    conclusion: {
      kind: lead === 0 ? 'unknown' : lead > 0 ? 'translations' : 'comparable',
      matedShare: shareOf(({ matedShare }) => matedShare),
      modelFits: learner instanceof Scorer ? shareOf(({ modelFits }) => !modelFits) < 0.5 : undefined,
    },
    scorer: () => scorer,
  };
}

/** In the order of a hash, so that the first are a fair sample. */
function groupsOf(documents: Sides<readonly Document[]>, seed: number): Sides<Document[]>[] {
  const groups = new Map<string, Sides<Document[]>>();
  for (const side of SIDES)
    for (const document of documents[side]) {
      const name = document.group ?? '';
      const group = groups.get(name) ?? { source: [], target: [] };
      groups.set(name, group);
      group[side].push(document);
    }
  return [...groups].sort(([a], [b]) => hashText(a, seed) - hashText(b, seed)).map(([, group]) => group);
}
