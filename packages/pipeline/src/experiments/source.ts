import { dirname } from 'node:path';
import { IsoglossError, isIsoglossError, messageOf, type Place, z } from '@isogloss/core';
import { readLines } from '@isogloss/formats';
import { type CheckedExperiment, EXPERIMENT_VERSION, type Experiment, experimentSchema } from './schema.js';

export type Path = readonly PropertyKey[];
type Locate = (path: Path) => Place | undefined;

/** An experiment, with the means to say where in its file a fault lies. */
export interface Source {
  readonly experiment: CheckedExperiment;
  /** Where its relative paths start. */
  readonly folder: string;
  readonly locate: Locate;
}

export async function openSource(given: string | Experiment): Promise<Source> {
  const { value, locate } =
    typeof given === 'string' ? await readYaml(given) : { value: given, locate: () => undefined };
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > EXPERIMENT_VERSION) {
    const problem = `This is version ${version} of the format, and ${EXPERIMENT_VERSION} is the newest known.`;
    throw fault({ locate }, ['version'], problem, 'Upgrade Isogloss.');
  }
  const experiment = parseAt({ locate }, [], experimentSchema, value);
  return { experiment, locate, folder: typeof given === 'string' ? dirname(given) : '.' };
}

/** JSON is YAML too. */
async function readYaml(file: string): Promise<{ value: unknown; locate: Locate }> {
  const { isMap, isNode, isScalar, LineCounter, parseDocument } = await import('yaml');
  const lines: string[] = [];
  for await (const line of readLines(file)) lines.push(line);
  const lineCounter = new LineCounter();
  const document = parseDocument(lines.join('\n'), { lineCounter, merge: true, prettyErrors: false });
  const placeOf = (offset: number): Place => ({ file, line: lineCounter.linePos(offset).line });
  const [error] = document.errors;
  if (error !== undefined) {
    throw new IsoglossError('input', `This is not valid YAML or JSON. ${error.message}.`, {
      place: placeOf(error.pos[0]),
    });
  }
  const locate = (path: Path): Place => {
    if (path.length === 0) return { file };
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path.at(-1)))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? placeOf(node.range[0]) : locate(path.slice(0, -1));
  };
  try {
    // The round trip refuses an alias that holds itself.
    return { value: JSON.parse(JSON.stringify(document.toJS())), locate };
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    throw new IsoglossError('input', `An alias cannot be filled in. ${reason}.`, { place: { file }, cause });
  }
}

export function fault(source: Pick<Source, 'locate'>, path: Path, problem: string, remedy?: string): Error {
  const where = path.length > 0 ? `In ${z.core.toDotPath(path)}: ` : '';
  return new IsoglossError('input', where + problem, { place: source.locate(path), remedy });
}

/** Gives the errors of `work` their place. */
export function at<T>(source: Source, path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isIsoglossError(error) ? fault(source, path, error.message) : error;
  }
}

export function parseAt<Schema extends z.ZodType>(
  source: Pick<Source, 'locate'>,
  base: Path,
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  // A misspelt key also leaves the right one missing, and is the better thing to report.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...base, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(schema, issue.path).filter((key) => key !== '$schema');
    const remedy = known.length > 0 ? `The keys here are: ${known.join(', ')}.` : 'Remove it.';
    throw fault(source, [...path, issue.keys[0]], 'There is no such key.', remedy);
  }
  if (path.length === 0)
    throw fault(source, path, 'An experiment is a map of keys, with "methods" among them.');
  if (issue.input === undefined) throw fault(source, path, 'This key is missing.');
  const { message } = issue.code === 'invalid_key' ? issue.issues[0] : issue;
  throw fault(source, path, `It cannot be ${JSON.stringify(issue.input).slice(0, 80)}. ${message}.`);
}

function keysAt(schema: unknown, path: Path): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return keysAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}
