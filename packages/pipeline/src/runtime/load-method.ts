import { IsoglossError, messageOf, parseOptions } from '@isogloss/core';
import { readLines } from '@isogloss/formats';
import { type Method, methodSchema } from '../model/methods/method.js';

/** Reads a method from a YAML or JSON file. */
export async function loadMethod(path: string): Promise<Method> {
  const { parse } = await import('yaml');
  const lines: string[] = [];
  for await (const line of readLines(path)) lines.push(line);
  let method: unknown;
  try {
    method = parse(lines.join('\n'));
  } catch (cause) {
    throw new IsoglossError('input', messageOf(cause), { place: { file: path }, cause });
  }
  return parseOptions(methodSchema, method, `method in ${path}`);
}
