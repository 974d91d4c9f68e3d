import { readFileSync } from 'node:fs';

const lines = readFileSync(new URL('../../../apps/cli/data/en-es.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n');

export const languages = { source: 'en', target: 'es' };

/** A spread of the bundled pairs. Runs that do not overlap share no pair. */
export function demoPairs(from, to) {
  return Array.from({ length: to - from }, (_, at) => JSON.parse(lines[((from + at) * 37) % lines.length]));
}

export function documentsOf(pairs, side) {
  return pairs.map((pair) => ({ id: pair.id, text: pair[side] }));
}

export function countRight(matches) {
  return matches.filter(({ source, target }) => source.id === target.id).length;
}

/** The bundled pairs of one section of the help, in their order. */
export function demoSection(prefix) {
  return lines.map((line) => JSON.parse(line)).filter(({ id }) => id.startsWith(prefix));
}
