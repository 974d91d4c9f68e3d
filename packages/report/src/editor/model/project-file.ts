import { IsoglossError, SIDES, z } from '@isogloss/core';
import { type DocumentPair, type Project, pairOf } from './project.js';

export const PROJECT_EXTENSION = '.isogloss';
const TYPE = 'isogloss-project';
const VERSION = 1;

/** The text of a file that holds the work as it stands. It does not hold the steps that led there. */
export function projectToText(project: Project): string {
  return `${JSON.stringify({ type: TYPE, version: VERSION, project })}\n`;
}

/** Throws an error that says whether the file is foreign, damaged, or of a later release. */
export function projectFromText(text: string): Project {
  const refuse = (problem: string, remedy?: string): IsoglossError =>
    new IsoglossError('input', problem, { remedy });
  let file: { type?: unknown; version?: unknown; project?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw refuse(text.includes(TYPE) ? 'This project is cut short or damaged.' : 'This is not a project.');
  }
  if (file?.type !== TYPE) throw refuse('This is not a project.');
  if (file.version !== VERSION) {
    throw refuse(
      `This project has format version ${file.version}, and this release reads version ${VERSION}.`,
      'Open it in a newer Isogloss.',
    );
  }
  const { data, error } = projectSchema().safeParse(file.project, { jitless: true });
  if (error !== undefined) throw refuse(`This project is damaged, at ${error.issues[0].path.join('.')}.`);
  if (!namesOnlyItsDocuments(data))
    throw refuse('This project is damaged: it names a document that it lacks.');
  return data;
}

function projectSchema(): z.ZodType<Project> {
  const sides = <T extends z.ZodType>(side: T) => z.object({ source: side, target: side });
  const probability = z.number().min(0).max(1);
  const key = z.string().regex(/^\d+:\d+$/);
  const candidate = sides(z.int().min(0)).extend({
    score: probability,
    evidence: z.array(z.tuple([z.string(), z.string()])),
  });
  // `z.record` would drop a column named __proto__.
  const cells = z.custom<Record<string, string>>(
    (value) => value instanceof Object && Object.values(value).every((cell) => typeof cell === 'string'),
  );
  return z.object({
    name: z.string(),
    languages: sides(z.string()),
    notes: z.array(z.string()),
    documents: sides(z.array(z.object({ id: z.string(), text: z.string(), omitted: z.int().optional() }))),
    candidates: z.array(z.array(candidate).min(1)),
    decisions: z.record(key, z.enum(['accept', 'reject'])),
    threshold: probability,
    sentenceThreshold: probability,
    aligned: z.array(key),
    rows: z.array(
      sides(z.string()).extend({
        pair: key,
        score: probability.optional(),
        doubt: z.string().optional(),
        isConfirmed: z.boolean().optional(),
        cells: cells.optional(),
      }),
    ),
  });
}

function namesOnlyItsDocuments({ documents, candidates, decisions, aligned, rows }: Project): boolean {
  const exists = (pair: DocumentPair): boolean => SIDES.every((side) => pair[side] < documents[side].length);
  const withRows = new Set(aligned);
  return (
    [...candidates.flat(), ...[...Object.keys(decisions), ...aligned].map(pairOf)].every(exists) &&
    rows.every(({ pair }) => withRows.has(pair))
  );
}
