import { IsoglossError } from '@isogloss/core';
import type { MethodEntry } from './schema.js';

export const MOST_CELLS = 10_000;

/** The grid axes that a method's label leaves out, with the labels of their values. */
export type Parameters = Readonly<Record<string, string | number>>;

export interface GridPoint {
  readonly label: string;
  readonly parameters: Parameters;
  readonly settings: Record<string, unknown>;
}

interface AxisValue {
  readonly label: string | number;
  readonly value: unknown;
}

type Bindings = ReadonlyMap<string, AxisValue>;

/** One point for each combination of an entry's axes, the last axis varying fastest. */
export function expandGrid(entry: MethodEntry, settingKeys: readonly string[]): GridPoint[] {
  const { label, grid = {}, ...template } = entry;
  const axes = Object.entries(grid).map(([name, values]) => ({ name, values: valuesOf(name, values) }));
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size > MOST_CELLS) {
    throw new IsoglossError('limit', `The grid has ${size} combinations, and the limit is ${MOST_CELLS}.`);
  }
  const mentioned = JSON.stringify([template, grid]);
  for (const { name } of axes.filter(({ name }) => !new RegExp(`"\\$${name}[".]`).test(mentioned))) {
    if (!settingKeys.includes(name) || Object.hasOwn(template, name)) {
      throw new IsoglossError('input', `Nothing uses the axis "${name}".`, {
        remedy: `Write $${name} where its values belong, or name it after a key that the entry leaves unset: ${settingKeys.join(', ')}.`,
      });
    }
    template[name] = `$${name}`;
  }
  const named = axes.filter(({ values }) => values.some(({ label }) => typeof label === 'string'));
  const pattern = label ?? defaultLabel(template, named);
  const combinations = axes.reduce<Bindings[]>(
    (partial, { name, values }) =>
      partial.flatMap((bindings) => values.map((value) => new Map([...bindings, [name, value]]))),
    [new Map()],
  );
  return combinations.map((bindings) => ({
    label: pattern.replace(/\{(\w+)\}/g, (_, name: string) => String(lookUp(name, bindings).label)),
    parameters: Object.fromEntries(
      [...bindings]
        .filter(([name]) => !pattern.includes(`{${name}}`))
        .map(([name, { label }]) => [name, label]),
    ),
    settings: substitute(template, bindings, []) as Record<string, unknown>,
  }));
}

function valuesOf(axis: string, values: readonly unknown[] | Record<string, unknown>): AxisValue[] {
  if (Object.keys(values).length === 0) throw new IsoglossError('input', `The axis "${axis}" has no values.`);
  if (Array.isArray(values)) return values.map((value) => ({ label: labelOf(value), value }));
  return Object.entries(values).map(([key, value]) => ({
    label: Number.isFinite(Number.parseFloat(key) - Number(key)) ? Number(key) : key,
    value,
  }));
}

/** `{ name: 'match', k: 2 }` is `match(k=2)`. */
function labelOf(value: unknown): string | number {
  if (typeof value === 'number') return value;
  if (typeof value !== 'object' || value === null) return String(value);
  const { name = '', ...options } = value as Record<string, unknown>;
  const listed = Object.entries(options).map(([key, option]) => `${key}=${labelOf(option)}`);
  return listed.length > 0 ? `${name}(${listed.join(', ')})` : String(name);
}

/** The plugins that the entry names, then the axes that are not numbers. */
function defaultLabel(template: Record<string, unknown>, axes: readonly { name: string }[]): string {
  const names = Object.values(template)
    .filter((value) => typeof value === 'string' || Object.hasOwn(Object(value), 'name'))
    .map((value) => String(labelOf(value)))
    .filter((name) => !name.includes('$'));
  const parts = [...names, ...axes.map(({ name }) => `{${name}}`)];
  if (parts.length === 0)
    throw new IsoglossError('input', 'This method has no name.', { remedy: 'Give it a "label".' });
  return parts.join(' + ');
}

function lookUp(axis: string, bindings: Bindings): AxisValue {
  const bound = bindings.get(axis);
  if (bound !== undefined) return bound;
  throw new IsoglossError('input', `The grid has no axis "${axis}".`, {
    remedy: `Its axes are: ${[...bindings.keys()].join(', ') || 'none'}.`,
  });
}

/** Fills in each `$axis` and `$axis.key`. An axis's values may use other axes; `open` are those under way. */
function substitute(template: unknown, bindings: Bindings, open: readonly string[]): unknown {
  if (Array.isArray(template)) return template.map((item) => substitute(item, bindings, open));
  if (typeof template === 'object' && template !== null) {
    return Object.fromEntries(
      Object.entries(template).map(([key, value]) => [key, substitute(value, bindings, open)]),
    );
  }
  if (typeof template !== 'string' || !/^\$[a-zA-Z]/.test(template)) return template;
  const [axis, ...keys] = template.slice(1).split('.');
  if (open.includes(axis)) throw new IsoglossError('input', `The axis "${axis}" is defined by itself.`);
  const bound = lookUp(axis, bindings);
  const value = keys.reduce((parent, key) => {
    if (Object.hasOwn(Object(parent), key)) return (parent as Record<string, unknown>)[key];
    throw new IsoglossError('input', `${template} does not exist where ${axis} is ${bound.label}.`);
  }, bound.value);
  return substitute(value, bindings, [...open, axis]);
}

/** How tables and messages name a method: its label, then its parameters. */
export function fullName({ method, parameters }: { method: string; parameters: Parameters }): string {
  return [method, ...Object.entries(parameters).map(([name, value]) => `${name} ${value}`)].join(', ');
}
